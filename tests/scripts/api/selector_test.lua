-- One decision, as a script sees it.
local reeve = require("reeve")
local check = require("check")
local puppets = require("puppets")
local same, asked, exits, plans = check.same, puppets.asked, puppets.exits, puppets.plans
local SUCCESS, RUNNING, FAILURE = reeve.SUCCESS, reeve.RUNNING, reeve.FAILURE

puppets.behavior("dodge", { interrupts = true })
puppets.behavior("high")
puppets.behavior("inner")
puppets.behavior("low")
puppets.behavior("last", { interrupts = true, needs = { "last", "spare" } })
reeve.intent({ name = "spare", lifetime = 2 })
puppets.controller("pilot", { when = "piloted" })
puppets.controller("copilot", { when = "piloted" })
puppets.controller("slow", { when = "dozing", every = 5 })

reeve.selector({ name = "crafts", slots = { "inner" }, guards = { { attr = "unskilled" } } })
reeve.selector({
  name = "robot",
  guards = {
    { attr = "off", drop_input = true },
    { completed = "trip" },
  },
  slots = { "dodge", "high", "crafts", "low", "last" },
  same_frame = { { after = "low", needs = { "high", "low" }, run = "high" } },
  auto = { "pilot", "copilot" },
})
reeve.extend({
  selector = "robot",
  auto = "slow",
  guards = {
    {
      name = "scared",
      test = function(actor)
        return actor.memory.scared
      end,
    },
  },
})
reeve.kind({
  name = "robot",
  selector = "robot",
  attrs = { off = false, unskilled = false, piloted = false, dozing = false },
})

puppets.behavior("eager", { needs = false })
reeve.selector({ name = "fidget", slots = { "eager" } })
reeve.kind({ name = "fidget", selector = "fidget" })

local idles = check.listen("idle")
local dropped = check.listen("intent_dropped")

local function robot_with(...)
  local robot = reeve.world:spawn("robot")
  for _, intent in ipairs({ ... }) do
    robot:intend(intent)
  end
  return robot
end

-- A robot whose `low` is Running, in an action of `ticks` if that is given.
local function busy_robot(ticks)
  local robot = robot_with("low")
  puppets.answer("low", RUNNING, ticks)
  reeve.world:advance()
  same({ robot.behavior, table.remove(asked) }, { "low", "low idle" })
  return robot
end

local function queues(intent, status)
  return function(actor)
    actor:intend(intent)
    return status
  end
end

local function steps_of(actor)
  return check.lines(actor:explain().steps, "round", "type", "slot", "name", "status", "reason")
end

-- The scan

reeve.test("slots are asked from the top until one wins", function(world)
  robot_with("last", "low", "high")
  puppets.answer("low", SUCCESS)
  world:advance()
  same(asked, { "high idle", "low idle" })
end)

reeve.test("a behavior without its intent is not asked", function(world)
  robot_with()
  world:advance(5)
  same(asked, {})
end)

reeve.test("any of a list of needs will do", function(world)
  robot_with("spare")
  world:advance()
  same(asked, { "last idle" })
end)

reeve.test("a behavior without needs is asked in every tick", function(world)
  world:spawn("fidget")
  world:advance(2)
  same(asked, { "eager idle", "eager idle" })
end)

reeve.test("the Running behavior is asked again when its action ends", function(world)
  busy_robot(3)
  world:advance(2)
  same(asked, {})
  world:advance()
  same(asked, { "low low" })
end)

reeve.test("finish names the next completed, even with no action under way", function(world)
  robot_with("low"):finish("surprise")
  world:advance()
  same(asked, { "low surprise" })
end)

reeve.test("idle is raised once, when an action is followed by nothing", function(world)
  robot_with("low")
  puppets.answer("low", SUCCESS, 2)
  world:advance(10)
  same(check.lines(idles, "tick", "actor"), { "3 robot#1" })
end)

-- Mid-action

reeve.test("in mid-action only higher interrupters are asked, with nil", function(world)
  local robot = busy_robot(9)
  for _, intent in ipairs({ "dodge", "high", "last" }) do
    robot:intend(intent)
  end
  world:advance(3)
  same(asked, { "dodge nil" })
end)

reeve.test("winning without act leaves the action and its behavior alone", function(world)
  local robot = busy_robot(9)
  puppets.answer("dodge", SUCCESS)
  robot:intend("dodge")
  world:advance()
  same({ robot:explain().winner, robot.action, robot.behavior }, { "dodge", "low", "low" })
end)

-- Guards

reeve.test("a guard keeps behaviors and controllers from being asked", function(world)
  local robot = robot_with("high")
  robot.piloted, robot.memory.scared = true, true
  world:advance(3)
  same({ asked, robot:explain().guard, robot:intent("high") }, { {}, "scared", {} })
end)

reeve.test("drop_input empties the queues, and names the guard", function(world)
  robot_with("high", "low").off = true
  world:advance()
  same(check.lines(dropped, "intent", "reason"), { "high guard off", "low guard off" })
end)

reeve.test("a guard cancels the action and raises idle once", function(world)
  local robot = busy_robot(9)
  robot.off = true
  world:advance(3)
  same({ check.lines(idles, "tick"), robot.action }, { { "2" } })
end)

reeve.test("a completed guard holds for one decision", function(world)
  local robot = robot_with("low")
  robot:finish("trip")
  world:advance()
  same({ asked, robot:explain().guard }, { {}, "trip" })
  world:advance()
  same(asked, { "low idle" })
end)

-- Groups

reeve.test("a group's slots are scanned in place", function(world)
  robot_with("low", "inner", "high")
  world:advance()
  same(asked, { "high idle", "inner idle", "low idle" })
end)

reeve.test("a group's guard skips the group alone", function(world)
  local robot = robot_with("inner", "low")
  robot.unskilled = true
  puppets.answer("low", SUCCESS)
  world:advance()
  same(steps_of(robot), { "1 group 3 crafts failure unskilled", "1 scan 4 low success" })
end)

-- Same frame

reeve.test("a same-frame partner is asked at once, and becomes the winner", function(world)
  local robot = robot_with("low")
  plans.low = queues("high", RUNNING)
  puppets.answer("high", RUNNING)
  world:advance()
  same(steps_of(robot), { "1 scan 4 low running", "1 same_frame 2 high running" })
  same({ robot:explain().winner, robot.behavior }, { "high", "high" })
end)

reeve.test("a same-frame failure fails the round", function(world)
  local robot = robot_with("low", "last")
  plans.low = queues("high", RUNNING)
  world:advance()
  same({ asked, robot:explain().status }, { { "low idle", "high idle" }, FAILURE })
end)

reeve.test("a same-frame rule wants all of its needs", function(world)
  robot_with("low")
  plans.low = function(actor)
    actor:take("low")
    actor:intend("high")
    return SUCCESS
  end
  world:advance()
  same(asked, { "low idle" })
end)

-- Controllers

reeve.test("controllers run until one queues, and round 2 follows", function(world)
  local robot = world:spawn("robot", { piloted = true })
  plans.pilot = queues("low")
  puppets.answer("low", SUCCESS)
  world:advance()
  same(steps_of(robot), { "1 auto pilot success low", "2 scan 4 low success" })
end)

reeve.test("a controller that queues nothing lets the next run", function(world)
  world:spawn("robot", { piloted = true })
  world:advance()
  same(asked, { "pilot idle", "copilot idle" })
end)

reeve.test("no controller runs when round 1 is won, or in mid-action", function(world)
  robot_with("low").piloted = true
  puppets.answer("low", SUCCESS, 9)
  world:advance(5)
  same(asked, { "low idle" })
end)

reeve.test("a controller runs once in its every", function(world)
  world:spawn("robot", { dozing = true })
  world:advance(15)
  same(asked, { "slow idle", "slow idle", "slow idle" })
end)

-- Whose intent it is

local function takes_and_queues_last(actor)
  actor:take("low")
  actor:intend("last")
  actor:act("work", { ticks = 9 })
  return SUCCESS
end

local function dropped_by_a_click(robot)
  reeve.world:advance()
  robot:intend("high")
  reeve.world:advance()
  return check.lines(dropped, "intent", "reason")
end

reeve.test("a player's intent discards a controller's", function(world)
  plans.pilot = function(actor)
    actor:intend("low")
    actor:intend("last")
  end
  puppets.answer("low", SUCCESS, 9)
  local robot = world:spawn("robot", { piloted = true })
  same(dropped_by_a_click(robot), { "last overridden by the player" })
end)

reeve.test("what a behavior queues for a controller is automatic", function(world)
  plans.pilot, plans.low = queues("low"), takes_and_queues_last
  local robot = world:spawn("robot", { piloted = true })
  same(dropped_by_a_click(robot), { "last overridden by the player" })
end)

reeve.test("what a behavior queues for the player is the player's", function()
  plans.low = takes_and_queues_last
  local robot = robot_with("low")
  same({ dropped_by_a_click(robot), robot:intent("last") }, { {}, {} })
end)

reeve.test("newer_request names a later tick's intent for a lower slot", function(world)
  local robot, seen = robot_with("high", "last"), {}
  plans.high = function(actor)
    seen[#seen + 1] = actor:newer_request("high") or "none"
    return RUNNING
  end
  world:advance()
  robot:intend("low")
  world:advance()
  same(seen, { "none", "low" })
end)

-- Exit reasons

local ENDINGS = {
  finished = function()
    puppets.answer("low", SUCCESS)
  end,
  failed = function()
    puppets.answer("low", FAILURE)
  end,
  interrupted = function(robot)
    puppets.answer("high", SUCCESS)
    robot:intend("high")
  end,
  guard = function(robot)
    robot.off = true
  end,
  map_change = function(robot)
    robot:enter_map()
  end,
  despawn = function(robot)
    robot:despawn()
  end,
  fault = function()
    reeve.world:expect_fault("snapped")
    plans.low = function()
      error("snapped")
    end
  end,
}

for reason, bring_about in pairs(ENDINGS) do
  reeve.test("exit is called once with " .. reason, function(world)
    bring_about(busy_robot())
    world:advance(3)
    same(exits, { "low " .. reason })
  end)
end

reeve.test("a behavior that was never Running gets no exit", function(world)
  robot_with("high", "low")
  puppets.answer("low", SUCCESS, 1)
  world:advance(3)
  same(exits, {})
end)

-- State

local function counts_calls(name)
  plans[name] = function(actor)
    local state = actor:state()
    state.calls = (state.calls or 0) + 1
    actor.memory[name] = state.calls
    return FAILURE
  end
end

reeve.test("state belongs to one behavior or controller, and one actor", function(world)
  counts_calls("high")
  counts_calls("pilot")
  local early = robot_with("high")
  world:advance(2)
  local late = robot_with("high")
  early.piloted = true
  world:advance()
  same({ early.memory, late.memory }, { { high = 4, pilot = 1 }, { high = 1 } })
end)

reeve.test("a map change drops the state", function(world)
  counts_calls("eager")
  local fidget = world:spawn("fidget")
  world:advance(3)
  fidget:enter_map()
  world:advance()
  same(fidget.memory.eager, 1)
end)

reeve.test("a new actor does not inherit a despawned one's state", function(world)
  counts_calls("eager")
  local old = world:spawn("fidget")
  world:advance(3)
  old:despawn()
  world:advance()
  local new = world:spawn("fidget")
  world:advance()
  same(new.memory.eager, 1)
end)

-- Seeing why

reeve.test("explain has tick 0 before the first decision", function()
  local decision = robot_with():explain()
  same({ decision.tick, decision.selector, decision.steps, decision.winner }, { 0, "robot", {} })
end)

reeve.test("explain tells the last decision, and quiet ticks leave it in place", function(world)
  local robot = robot_with("high", "low")
  puppets.answer("low", RUNNING, 9)
  world:advance(5)
  local last = robot:explain()
  same({ last.tick, last.completed, last.winner, last.status }, { 1, "idle", "low", RUNNING })
  same(steps_of(robot), { "1 scan 2 high failure no plan", "1 scan 4 low running" })
end)

reeve.test("explain says whether idle was raised", function(world)
  local robot = robot_with("low")
  puppets.answer("low", SUCCESS, 1)
  world:advance()
  same(robot:explain().idle, false)
  world:advance()
  same(robot:explain().idle, true)
end)

reeve.test("a decision prints as its trace, and has a matrix row", function(world)
  local robot = robot_with("high", "low")
  puppets.answer("low", SUCCESS)
  world:advance()
  local decision = robot:explain()
  same(tostring(decision), decision.trace)
  assert(decision.trace:find("tick 1 robot#1 round 1 slot 2 high: failure (no plan)", 1, true))
  assert(decision.matrix_header:find("1 dodge, 2 high, 3 inner, 4 low, 5 last", 1, true))
  assert(decision.matrix_row:find("| . F . S . | . . . . . | low", 1, true))
end)

reeve.test("starvation counts the waits and expiries behind a winner", function(world)
  robot_with("high", "spare")
  puppets.answer("high", RUNNING)
  world:advance(5)
  same(world:starvation(), {
    { behavior = "last", winner = "high", waits = 2, longest_wait = 2, expired = 1 },
  })
end)

-- Faults

local function fault_with(text, plan)
  local robot = robot_with("high", "low")
  plans.high = plan
  puppets.answer("low", SUCCESS)
  reeve.world:expect_fault(text)
  reeve.world:advance()
  return robot
end

for name, case in pairs({
  nothing = { "returned nil" },
  ["true"] = { "returned a boolean", true },
  ["another string"] = { 'returned "done", not reeve.SUCCESS, reeve.RUNNING or', "done" },
  ["a number"] = { "returned a number", 1 },
}) do
  reeve.test("returning " .. name .. " is a fault, and the scan goes on", function()
    local robot = fault_with(case[1], function()
      return case[2]
    end)
    same(robot:explain().winner, "low")
  end)
end

local function describes_itself_with(tostring)
  return setmetatable({}, { __tostring = tostring })
end

for name, case in pairs({
  ["nil"] = { "the error value is nil" },
  ["a number"] = { ": 42", 42 },
  ["a bare table"] = { "the error value is a table", {} },
  ["a table with a message"] = { "jammed", { message = "jammed" } },
  ["a table with __tostring"] = {
    "rusty",
    describes_itself_with(function()
      return "rusty"
    end),
  },
  ["a table whose __tostring raises"] = { "is a table", describes_itself_with(error) },
  ["a very long text"] = { "éééé", ("é"):rep(50000) },
  ["a format string"] = { "%s%n", "%s%n" },
}) do
  reeve.test("raising " .. name .. " is a fault with a readable message", function()
    local robot = fault_with(case[1], function()
      error(case[2])
    end)
    assert(robot:explain().steps[1].reason:find("^fault: "))
  end)
end

reeve.test("an action started by a behavior that then faults is cancelled", function()
  local robot = fault_with("snapped", function(actor)
    actor:act("work", { ticks = 9 })
    error("snapped")
  end)
  same(robot.action, nil)
end)

reeve.test("advancing from inside a tick is a fault", function(world)
  fault_with("cannot be called inside a tick", function()
    world:advance()
  end)
  same(world:now(), 1)
end)
