-- Sets that feed a selector, as a kind's brain or as its `auto`.
local probe = require("probe")
local reeve = require("reeve")

local notes, same = probe.notes, probe.same
probe.fields("a")

for _, name in ipairs({ "work", "play" }) do
  reeve.intent({ name = name })
  reeve.behavior({
    name = name,
    needs = name,
    update = function(actor)
      actor:take(name)
      probe.noting(name)(actor)
      actor:act(name, { ticks = 3 })
      return reeve.SUCCESS
    end,
  })
end

local function want_work(actor)
  actor:intend("work", { replace = true })
end

reeve.utility({
  name = "duty",
  options = { { name = "go", considerations = "a", action = want_work } },
})
reeve.utility({ name = "shifts", options = { { name = "go", hold = 5, action = want_work } } })
reeve.controller({
  name = "leisure",
  update = function(actor)
    actor:intend("play")
  end,
})

local function declare(name, auto, utility)
  reeve.selector({
    name = name,
    slots = { "work", "play" },
    auto = auto,
    guards = { { attr = "stall" } },
  })
  reeve.kind({ name = name, selector = name, utility = utility, attrs = { a = 1, stall = false } })
end

declare("brainy", nil, "duty")
declare("automatic", "duty")
declare("shift_worker", "shifts")
declare("set_first", { "duty", "leisure" })
declare("set_last", { "leisure", "duty" })
declare("extended")
reeve.extend({ selector = "extended", auto = "duty" })

local dropped = probe.listen("intent_dropped")

for _, kind in ipairs({ "brainy", "automatic", "extended" }) do
  reeve.test(kind .. ": the intent is acted on in the tick of the choice", function(world)
    local actor = world:spawn(kind)
    world:advance(4)
    same(notes(actor), "work@1 work@4")
  end)
end

reeve.test("a brain's intent is automatic, so a player's discards it", function(world)
  local actor = world:spawn("brainy")
  world:advance(2)
  actor:intend("play")
  actor.a = 0
  world:advance(2)
  same(dropped[1].reason, "overridden by the player")
  same(notes(actor), "work@1 play@4")
end)

reeve.intent({ name = "unheeded" })
reeve.utility({
  name = "wishes",
  options = {
    {
      name = "wish",
      hold = 99,
      action = function(actor)
        actor:intend("unheeded")
      end,
    },
  },
})
declare("wishful", "wishes")

reeve.test("an auto set's intent is automatic too", function(world)
  local actor = world:spawn("wishful")
  world:advance()
  actor:intend("play")
  world:advance()
  same(dropped[1].intent, "unheeded")
  same(dropped[1].reason, "overridden by the player")
end)

reeve.test("a guard stops an auto set, but not a brain", function(world)
  local brainy = world:spawn("brainy", { stall = true })
  local automatic = world:spawn("automatic", { stall = true })
  world:advance()
  same(probe.choice(brainy).option, "go")
  same(probe.choice(automatic), nil)
end)

reeve.test("an auto set is not asked in mid-action", function(world)
  local actor = world:spawn("automatic")
  world:advance(3)
  same(probe.choice(actor).tick, 1)
end)

reeve.test("an auto set is not asked when a behavior wins", function(world)
  local actor = world:spawn("automatic")
  actor:intend("play")
  world:advance()
  same(probe.choice(actor), nil)
end)

reeve.test("an idle actor's auto set decides again when its hold ends", function(world)
  local actor = world:spawn("shift_worker")
  world:advance(11)
  same(notes(actor), "work@1 work@6 work@11")
end)

reeve.test("a set that queues nothing leaves the turn to the next controller", function(world)
  local busy, free = world:spawn("set_first"), world:spawn("set_first", { a = 0 })
  world:advance()
  same(notes(busy), "work@1")
  same(busy:intent("play"), nil)
  same(notes(free), "play@1")
end)

reeve.test("a controller that queues keeps a later set from being asked", function(world)
  local actor = world:spawn("set_last")
  world:advance()
  same(notes(actor), "play@1")
  same(probe.choice(actor), nil)
end)

reeve.test("a decision's text has the scores, and then the trace", function(world)
  local actor = world:spawn("automatic")
  world:advance()
  same(
    tostring(actor:explain()),
    "tick 1 automatic#1 utility duty chose go\n"
      .. "  1.000 go: a(1) = 1.000\n"
      .. "tick 1 automatic#1 round 1 auto duty queued work\n"
      .. "tick 1 automatic#1 round 2 slot 1 work: success\n"
      .. "tick 1 automatic#1 after idle, winner: work"
  )
end)
