-- Time, events, timers, records, queries and script-defined declarations.
local reeve = require("reeve")
local check = require("check")
local same = check.same

reeve.kind({ name = "lamp", attrs = { lit = { default = false, notify = true } } })
reeve.event({ name = "ping" })
reeve.event({ name = "relay" })
reeve.event({ name = "echo" })

local pings = check.listen("ping")
local firsts = check.listen("start", "spawn")

local function pass_on(e)
  reeve.world:emit("ping", e)
end
reeve.on("relay", pass_on)
reeve.on("attr_changed", pass_on)

local echoes = 0
reeve.on("echo", function()
  echoes = echoes + 1
  reeve.world:emit("echo")
end)

local thirds = {}
reeve.every(3, function()
  thirds[#thirds + 1] = reeve.world:now()
end)

reeve.query({ name = "unanswered" })
reeve.query({
  name = "price",
  fallback = function(actor, record)
    return { actor.kind, record.value }
  end,
})
reeve.query({
  name = "meddling",
  fallback = function(actor)
    actor.lit = true
  end,
})

local declare_recipe, recipes = reeve.registry("recipe", { ticks = "count", tool = "string" })
declare_recipe({ name = "bread", ticks = 3 })
declare_recipe({ name = "soup", ticks = 1 })
declare_recipe({ name = "soup", tool = "pot", override = true })

reeve.test("now is 0 before the first tick, and counts ticks", function(world)
  same(world:now(), 0)
  world:advance()
  world:advance(4)
  world:advance(0)
  same(world:now(), 5)
end)

reeve.test("a test is given reeve.world", function(world)
  assert(world == reeve.world)
end)

for _, order in ipairs({ "first", "second" }) do
  reeve.test("the " .. order .. " of two tests has a fresh world", function(world)
    same({ world.storage, world:actors(), thirds }, { {}, {}, {} })
    world.storage.used = world:spawn("lamp")
    world:advance(3)
  end)
end

reeve.test("storage keeps what is put in it, and can be replaced", function(world)
  world.storage.score = 3
  world:advance()
  same(world.storage, { score = 3 })
  world.storage = { level = 2 }
  same(world.storage, { level = 2 })
end)

reeve.test("start comes once, in tick 1, before what was queued earlier", function(world)
  world:spawn("lamp")
  world:advance(3)
  same(check.lines(firsts, "tick", "name"), { "1 start", "1 spawn" })
end)

reeve.test("every runs in the ticks that its period divides", function(world)
  world:advance(10)
  same(thirds, { 3, 6, 9 })
end)

reeve.test("seconds rounds to ticks, and is at least 1 above 0", function()
  same({ reeve.seconds(2), reeve.seconds(0.26), reeve.seconds(1e-9), reeve.seconds(0) }, {
    40,
    5,
    1,
    0,
  })
end)

reeve.test("events wait for the tick's end, and come in order", function(world)
  world:emit("ping", { value = 1 })
  world:emit("ping", { value = 2 })
  same(pings, {})
  world:advance()
  same(check.lines(pings, "name", "value"), { "ping 1", "ping 2" })
end)

reeve.test("a handler's event comes in the same tick, after those queued", function(world)
  world:emit("relay", { value = 1 })
  world:emit("ping", { value = 2 })
  world:advance()
  same(check.lines(pings, "tick", "value"), { "1 2", "1 1" })
end)

reeve.test("an endless chain of events is carried over", function(world)
  world:emit("echo")
  world:advance()
  local after_one_tick = echoes
  world:advance()
  assert(after_one_tick >= 10000 and echoes >= after_one_tick + 10000)
end)

reeve.test("a boolean's attr_changed can be passed on, as 0 or 1", function(world)
  local lamp = world:spawn("lamp")
  lamp.lit = true
  lamp.lit = false
  world:advance()
  same(check.lines(pings, "label", "value", "attr"), { "lit 1", "lit 0" })
end)

reeve.test("a record carries all its fields", function(world)
  local a, b = world:spawn("lamp"), world:spawn("lamp")
  local record =
    { actor = a, target = b, x = 1.5, y = 0, z = -2, label = "é", value = 0, data = 7 }
  world:emit("ping", record)
  world:advance()
  record.name, record.tick = "ping", 1
  same(pings, { record })
end)

reeve.test("data carries every sort of plain data", function(world)
  local lamp = world:spawn("lamp")
  local data = { 1, 2.5, "a\0b", false, {}, who = lamp, [lamp] = { [-3] = true, [10] = "far" } }
  world:emit("ping", { data = data })
  world:emit("ping", { data = false })
  world:advance()
  same({ pings[1].data, pings[2].data }, { data, false })
end)

reeve.test("a record is copied when it is handed over", function(world)
  local record = { value = 1, data = { 1 } }
  world:emit("ping", record)
  record.value, record.data[1] = 2, 2
  world:advance()
  same({ pings[1].value, pings[1].data }, { 1, { 1 } })
end)

reeve.test("a record may name an actor that is gone", function(world)
  local lamp = world:spawn("lamp")
  world:after(3, "ping", { target = lamp })
  lamp:despawn()
  world:advance(3)
  same({ pings[1].target == lamp, pings[1].target:is_valid() }, { true, false })
end)

reeve.test("timers fire once, by time and then in the order set", function(world)
  world:after(3, "ping", { label = "b" })
  world:after(3, "ping", { label = "c" })
  world:after(2, "ping", { label = "a" })
  world:advance(10)
  same(check.lines(pings, "tick", "label"), { "2 a", "3 b", "3 c" })
end)

reeve.test("a timer of 0 ticks fires in the next tick", function(world)
  world:after(0, "ping")
  world:advance(2)
  same(check.lines(pings, "tick"), { "1" })
end)

reeve.test("cancel stops a timer, and is true only if it did", function(world)
  local stopped, fired =
    world:after(2, "ping", { value = 1 }), world:after(2, "ping", { value = 2 })
  same({ world:cancel(stopped), world:cancel(stopped) }, { true, false })
  world:advance(2)
  same({ world:cancel(fired), check.lines(pings, "value") }, { false, { "2" } })
end)

reeve.test("ask gives the fallback's answer", function(world)
  same(world:spawn("lamp"):ask("price", { value = 4 }), { "lamp", 4 })
end)

reeve.test("ask gives nil without a host's answer or a fallback", function(world)
  same(world:spawn("lamp"):ask("unanswered"), nil)
end)

reeve.test("a fallback that changes the world faults, and answers nil", function(world)
  local lamp = world:spawn("lamp")
  world:expect_fault("read-only")
  same(lamp:ask("meddling"), nil)
  same(lamp.lit, false)
end)

reeve.test("a registry keeps declarations by name, and honours override", function()
  same(recipes.bread, { name = "bread", ticks = 3 })
  same({ recipes.soup.tool, recipes.soup.ticks }, { "pot" })
end)

reeve.test("math.random covers its range and stays inside it", function()
  local seen = {}
  for _ = 1, 200 do
    local fraction = math.random()
    assert(fraction >= 0 and fraction < 1)
    seen[math.random(2)], seen[math.random(-2, -1)] = true, true
  end
  same(seen, { [-2] = true, [-1] = true, true, true })
end)
