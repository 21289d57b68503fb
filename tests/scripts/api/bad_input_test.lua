-- Each mistake gets an error that names its cause and its place, and changes nothing.
local reeve = require("reeve")
local check = require("check")
local world, NAN = reeve.world, check.NAN

reeve.event({ name = "ping" })
local events = check.listen("ping", "spawn", "action", "action_cancelled", "intent_dropped")

local function summary(actor)
  return {
    { actor.x, actor.y, actor.z, actor.facing, actor.hp, actor.afk, actor.action },
    { actor:intent("move"), actor:cooldown("rest"), actor.memory },
    { world:actors(), world:block(0, 0, 0), world.storage, #events },
  }
end

-- `mistake` gets a player who is in mid-action with an intent waiting, and an actor that is gone.
local function refuses(name, text, mistake)
  reeve.test(name .. " is refused", function()
    local player, gone = world:spawn("player"), world:spawn("player")
    gone:despawn()
    player:act("nap", { until_finished = true })
    player:intend("move", { x = 1, z = 1 })
    world:advance()
    local before = summary(player)
    local _, message = pcall(mistake, player, gone)
    check.raises(text, mistake, player, gone)
    assert(message:find("bad_input_test.lua:%d+: "), message)
    world:advance(2)
    check.same(summary(player), before)
  end)
end

-- As `refuses`, for `object:method(a, b, ...)`. The result is not returned, as on LuaJIT a tail
-- call would leave the error without the line of the call.
local function on_actor(name, text, method, a, b, c)
  refuses(name, text, function(player)
    player[method](player, a, b, c)
  end)
end

local function on_world(name, text, method, ...)
  local args = { ... }
  refuses(name, text, function()
    world[method](world, args[1], args[2], args[3], args[4], args[5], args[6], args[7])
  end)
end

local function on_field(name, text, field, value)
  refuses(name, text, function(player)
    player[field] = value
  end)
end

local HERE = { x = 0, y = 0, z = 0 }

-- Spelling

local function hint(name)
  return ('(did you mean "%s"?)'):format(name)
end

on_field("setting a misspelt attribute", hint("stall"), "stal", true)
on_actor("a misspelt intent", hint("move"), "intend", "moev")
on_actor("taking a misspelt intent", hint("move"), "take", "moev")
on_actor("a misspelt intent field", hint("replace"), "intend", "move", { replce = true })
on_actor("a misspelt action field", hint("ticks"), "act", "run", { tiks = 2 })
on_actor("an undeclared query", '"price"', "ask", "price")
on_world("a misspelt kind", hint("player"), "spawn", "playr")
on_world("a misspelt attribute in a spawn", hint("max_hp"), "spawn", "player", { maxhp = 1 })
on_world("a misspelt field in a spawn", hint("memory"), "spawn", "player", { memroy = {} })
on_world("listing a misspelt kind", hint("monster"), "actors", "monstr")
on_world("a misspelt block", hint("water"), "set_block", 0, 0, 0, "watr")
on_world("a misspelt event", hint("ping"), "emit", "pign")
on_world("a timer for a misspelt event", hint("ping"), "after", 1, "pign")
on_world("a misspelt record field", hint("label"), "emit", "ping", { lable = "a" })
on_world("a misspelt search field", hint("radius"), "nearest", HERE, { raduis = 1 })

refuses("reading a misspelt field", hint("facing"), function(player)
  print(player.facng)
end)
refuses("a misspelt method", hint("teleport"), function(player)
  player:telport(1, 1, 1)
end)
refuses("a misspelt method of the world", hint("spawn"), function()
  world:spwan("player")
end)
refuses("a misspelt status", hint("SUCCESS"), function()
  print(reeve.SUCESS)
end)

-- Stale actors

refuses("reading a stale actor", "is gone", function(_, gone)
  print(gone.hp)
end)
refuses("a stale actor's memory", "is gone", function(_, gone)
  print(gone.memory)
end)
refuses("writing to a stale actor", "is gone", function(_, gone)
  gone.hp = 1
end)
refuses("measuring to a stale actor", "is gone", function(player, gone)
  player:distance_to(gone)
end)
refuses("searching from a stale actor", "is gone", function(_, gone)
  world:nearest(gone)
end)
for _, method in ipairs({
  "act",
  "ask",
  "clear",
  "cooldown",
  "enter_map",
  "explain",
  "finish",
  "has",
  "has_tag",
  "intend",
  "intent",
  "newer_request",
  "state",
  "take",
}) do
  refuses(method .. " on a stale actor", "is gone", function(_, gone)
    gone[method](gone, "move")
  end)
end

-- Coordinates

for name, case in pairs({
  NaN = { NAN, "coordinate x is NaN" },
  infinity = { math.huge, "out of range" },
  ["a far cell"] = { -1000000001, "out of range" },
  ["a string"] = { "1", "x must be a number, not a string" },
}) do
  local x, text = case[1], case[2]
  local place = { x = x, y = 0, z = 0 }
  on_actor("teleport to " .. name, text, "teleport", x, 0, 0)
  on_actor("an intent at " .. name, text, "intend", "move", { x = x, replace = true })
  on_actor("an action at " .. name, text, "act", "run", place)
  on_actor("a walk to " .. name, text, "step_toward", place)
  on_actor("the distance to " .. name, text, "distance_to", place)
  on_world("a spawn at " .. name, text, "spawn", "player", place)
  on_world("the block at " .. name, text, "block", x, 0, 0)
  on_world("setting the block at " .. name, text, "set_block", x, 0, 0, "ore")
  on_world("a fill up to " .. name, text, "fill", 0, 0, 0, x, 0, 0, "ore")
  on_world("a step from " .. name, text, "step_from", x, 0, 0, 0)
  on_world("a search from " .. name, text, "within", place)
  on_world("a block search from " .. name, text, "nearest_block", place, { block = "ore" })
  on_world("an event at " .. name, text, "emit", "ping", place)
  on_world("a timer at " .. name, text, "after", 1, "ping", place)
end

-- Limits

on_world("a fill past the limit", "limit of 4194304", "fill", 0, 0, 0, 2048, 0, 2047, "ore")
on_world("a fill of everything", "limit of 4194304", "fill", -1e9, -1e9, -1e9, 1e9, 1e9, 1e9, "ore")
on_world("a radius past the limit", "limit of 1024", "within", HERE, { radius = 1025 })
on_world("a negative radius", "is negative", "nearest", HERE, { radius = -1 })
on_world("a NaN radius", "radius is NaN", "nearest", HERE, { radius = NAN })
on_world("a wide block search", "0 to 64", "nearest_block", HERE, { block = "ore", radius = 65 })
on_world("a timer in the past", "ticks must be a whole number", "after", -1, "ping")
on_world("a long label", "4096", "emit", "ping", { label = ("a"):rep(4097) })
on_world("large data", "limit of 1048576", "emit", "ping", { data = ("a"):rep(1048577) })
on_actor("an action of no ticks", "from 1 to", "act", "run", { ticks = 0 })
on_actor("an action of half a tick", "not 1.5", "act", "run", { ticks = 1.5 })
on_actor("an endless action", "to 1000000000000", "act", "run", { ticks = math.huge })
on_actor("an action without a name", "missing or empty", "act", "")
on_actor("a long action name", "255 bytes", "act", ("a"):rep(256))
on_actor("a NaN cooldown", "not NaN", "cooldown", "rest", NAN)
on_field("a facing past 7", "from 0 to 7", "facing", 8)
on_field("a NaN attribute", "cannot be NaN", "hp", NAN)
on_world("a NaN attribute in a spawn", "cannot be NaN", "spawn", "player", { hp = NAN })

refuses("negative seconds", "no duration", function()
  reeve.seconds(-1)
end)

-- Types

on_field("a string for a number", '"hp" must be a number, not a string', "hp", "5")
on_field("a number for a boolean", '"afk" must be a boolean, not a number', "afk", 1)
on_field("nil for an attribute", "not nil", "hp", nil)
on_field("a number for memory", "memory must be a table", "memory", 1)
on_field("setting a coordinate", "use actor:teleport", "x", 1)
on_field("setting the kind", "read-only", "kind", "monster")
on_field("replacing a method", "read-only", "take", print)
on_field("a number as a field's name", "must be a string", 1, 1)
on_actor("a number for a record", "must be a table", "intend", "move", 5)
on_actor("a list for a record", "must be a string, not a number", "intend", "move", { 1, 0, 1 })
on_actor("an id for a target", "must be an actor, not a number", "act", "run", { target = 1 })
on_actor("a number for a flag", "replace must be a boolean", "intend", "move", { replace = 1 })
on_actor("a discard without a reason", "the reason must be a string", "discard", "move")
on_actor("serving what is not queued", 'no "dig" intent', "intend", "move", { serves = "dig" })
on_actor(
  "ticks with until_finished",
  "not both",
  "act",
  "run",
  { ticks = 2, until_finished = true }
)
on_world("a boolean for a value", "value must be a number", "emit", "ping", { value = true })
on_world("a zero byte in a label", "zero byte", "emit", "ping", { label = "a\0b" })
on_world("a string for a filter", "where must be a function", "nearest", HERE, { where = "near" })
on_world("a search without an origin", "an actor or a position", "nearest")
on_world("a block search without a block", "block must be a string", "nearest_block", HERE)
on_world("raising a built-in event", "built in", "emit", "spawn")
on_world("a record with many wrong fields, by its first,", "x must be a number", "emit", "ping", {
  actor = 1,
  target = 1,
  label = "\0",
  value = "",
  z = "",
  y = "",
  x = "",
})

refuses("a dot for an actor's colon", "with a colon", function(player)
  player.intend("move")
end)
refuses("a dot for the world's colon", "with a colon", function()
  world.spawn("player")
end)
refuses("a number for storage", "storage must be a table", function()
  world.storage = 1
end)

-- Data

local cycle = {}
cycle.again = cycle

local function nested(depth)
  return depth == 0 and true or { nested(depth - 1) }
end

local function on_data(name, text, data)
  on_actor(name, text, "intend", "move", { data = data, replace = true })
end

on_data("a function in data", "data.bag[2] is not plain data", { bag = { 1, print } })
on_data("a cycle in data", "holds itself", cycle)
on_data("data 33 deep", "nested too deeply", nested(33))
on_data("a table as a key", "no string, integer or actor", { [{}] = 1 })
on_data("a fraction as a key", "no string, integer or actor", { [0.5] = 1 })
on_data("a boolean as a key", "no string, integer or actor", { [true] = 1 })

reeve.test("values at their limits are accepted", function()
  local far = world:spawn("player", { x = 1e9, y = -1e9, z = 1e9 })
  local record = { label = ("a"):rep(4096), data = nested(32) }
  far:intend("move", record)
  check.same(far:intent("move"), record)
  check.same(world:within({ x = 1e9, z = 1e9 }, { radius = 1024 }), { far })
end)

-- The wrong moment

on_actor("state outside a behavior", "use actor.memory", "state")
on_actor("newer_request outside a behavior", "own behaviors", "newer_request", "move")

for _, name in ipairs({
  "behavior",
  "block",
  "controller",
  "event",
  "every",
  "extend",
  "intent",
  "kind",
  "on",
  "query",
  "registry",
  "selector",
  "skill",
  "test",
}) do
  refuses("reeve." .. name .. " after loading", "while scripts load", function()
    reeve[name]({ name = "late" })
  end)
end
