-- A set that decides for an actor: when it does, and what follows from its choice.
local probe = require("probe")
local reeve = require("reeve")

local brain, choice, near, notes, same =
  probe.brain, probe.choice, probe.near, probe.notes, probe.same
probe.fields("a", "b", "c")

---Options a, b and c, each scored by its attribute. `extras` are further fields of option a.
local function abc(extras)
  local first = extras or {}
  first.name, first.considerations = "a", "a"
  return { first, { name = "b", considerations = "b" }, { name = "c", considerations = "c" } }
end

brain({ name = "eager", options = abc() })
brain({ name = "slow", every = 4, options = abc() })
brain({ name = "steady", options = abc({ hold = 3 }) })
brain({ name = "slow_steady", every = 4, options = abc({ hold = 5 }) })
brain({ name = "cooling", options = abc({ cooldown = 3 }) })
brain({ name = "stubborn", momentum = 0.25, options = abc() })

reeve.test("the winner's action runs at every decision", function(world)
  local actor = world:spawn("eager", { a = 0.5, b = 0.4 })
  world:advance(2)
  actor.b = 0.6
  world:advance()
  same(notes(actor), "a@1 a@2 b@3")
end)

reeve.test("no action runs when all score 0", function(world)
  local actor = world:spawn("eager")
  world:advance(2)
  same(notes(actor), "")
end)

reeve.test("a set decides in mid-action, and leaves the action be", function(world)
  local actor = world:spawn("eager", { a = 1 })
  actor:act("nap", { ticks = 10 })
  world:advance(2)
  same(notes(actor), "a@1 a@2")
  same(actor.action, "nap")
end)

-- When

reeve.test("every spaces the decisions", function(world)
  local actor = world:spawn("slow", { a = 1 })
  world:advance(12)
  same(notes(actor), "a@3 a@7 a@11")
end)

reeve.test("every spreads the actors evenly over the ticks", function(world)
  for _ = 1, 20 do
    world:spawn("slow", { a = 1 })
  end
  world:advance(4)
  local deciders = { 0, 0, 0, 0 }
  for _, actor in ipairs(world:actors()) do
    deciders[choice(actor).tick] = deciders[choice(actor).tick] + 1
  end
  same(table.concat(deciders, " "), "5 5 5 5")
end)

reeve.test("hold puts off the next decision, whatever the scores", function(world)
  local actor = world:spawn("steady", { a = 0.5 })
  world:advance()
  actor.b = 1
  world:advance(4)
  same(notes(actor), "a@1 b@4 b@5")
end)

reeve.test("after a hold the set waits for its turn", function(world)
  local actor = world:spawn("slow_steady", { a = 1 })
  world:advance(12)
  same(notes(actor), "a@3 a@11")
end)

reeve.test("rethink ends one hold", function(world)
  local actor = world:spawn("steady", { a = 1 })
  world:advance()
  actor:rethink()
  world:advance(4)
  same(notes(actor), "a@1 a@2 a@5")
end)

reeve.test("rethink does not wait for the set's turn", function(world)
  local actor = world:spawn("slow", { a = 1 })
  world:advance(3)
  actor:rethink()
  world:advance(4)
  same(notes(actor), "a@3 a@4 a@7")
end)

reeve.test("rethink hastens a first decision too", function(world)
  local actor = world:spawn("slow", { a = 1 })
  actor:rethink()
  world:advance(3)
  same(notes(actor), "a@1 a@3")
end)

brain({
  name = "restless",
  options = abc({
    hold = 50,
    action = function(actor)
      probe.noting("a")(actor)
      actor:rethink()
    end,
  }),
})

reeve.test("an action that rethinks gets one decision a tick", function(world)
  local actor = world:spawn("restless", { a = 1 })
  world:advance(2)
  same(notes(actor), "a@1 a@2")
end)

-- Cooldown

reeve.test("a cooldown keeps an option out for its ticks", function(world)
  local actor = world:spawn("cooling", { a = 1, b = 0.1 })
  world:advance(5)
  same(notes(actor), "a@1 b@2 b@3 a@4 b@5")
end)

reeve.test("an option's cooldown is the actor's, named set.option", function(world)
  local actor = world:spawn("cooling", { a = 1 })
  world:advance()
  same(actor:cooldown("cooling.a"), 3)
  actor:cooldown("cooling.a", 0)
  world:advance()
  same(notes(actor), "a@1 a@2")
end)

reeve.test("reeve.score knows neither cooldowns nor momentum", function(world)
  local cooling, stubborn =
    world:spawn("cooling", { a = 0.5 }), world:spawn("stubborn", { a = 0.5 })
  world:advance(2)
  same(reeve.score("cooling", cooling).a, 0.5)
  same(reeve.score("stubborn", stubborn).a, 0.5)
end)

-- Momentum

reeve.test("a rival must beat the current option by the momentum", function(world)
  local actor = world:spawn("stubborn", { a = 0.5 })
  for _, rival in ipairs({ 0, 0.74, 0.76 }) do
    actor.b = rival
    world:advance()
  end
  same(notes(actor), "a@1 a@2 b@3")
end)

reeve.test("momentum does not revive an option that scores 0", function(world)
  local actor = world:spawn("stubborn", { a = 0.5, b = 0.01 })
  world:advance()
  actor.a = 0
  world:advance()
  same(notes(actor), "a@1 b@2")
end)

local changes = probe.listen("option_changed")

local function wobble(world, actor)
  for tick = 1, 200 do
    actor.b = tick % 2 == 0 and 0.55 or 0.45
    world:advance()
  end
end

reeve.test("left alone, a wobbling input switches in every tick", function(world)
  wobble(world, world:spawn("eager", { a = 0.5 }))
  same(#changes, 200)
end)

reeve.test("with momentum it never switches, yet an emergency wins at once", function(world)
  local actor = world:spawn("stubborn", { a = 0.5 })
  wobble(world, actor)
  same(#changes, 1)
  actor.c = 1
  world:advance()
  same(choice(actor).option, "c")
end)

reeve.consideration({ name = "b_is_high", input = "b", curve = { type = "binary" } })
brain({
  name = "patient",
  options = {
    { name = "calm", weight = 0.5, hold = 25 },
    { name = "alert", considerations = "b_is_high", hold = 25 },
    { name = "panic", considerations = "c", weight = 2 },
  },
})

reeve.test("across a step, holds bound the switches, and an emergency wins next", function(world)
  local actor = world:spawn("patient")
  wobble(world, actor)
  same(#changes, 200 / 25)
  actor.c = 1
  world:advance()
  same(choice(actor).option, "panic")
end)

-- Targets

reeve.consideration({
  name = "their_a",
  input = function(_, target)
    return target.a
  end,
})
brain({
  name = "hunter",
  momentum = 0.5,
  options = {
    {
      name = "hunt",
      considerations = "their_a",
      targets = function(actor)
        return actor.memory.prey
      end,
      action = function(actor, target)
        actor.memory.caught = target
        actor:state().hunts = (actor:state().hunts or 0) + 1
        actor.c = actor:state().hunts
      end,
    },
  },
})

local function spawn_hunter(world)
  local prey = {}
  for i, a in ipairs({ 0.25, 0.5, 0.125 }) do
    prey[i] = world:spawn("slow", { a = a })
  end
  return world:spawn("hunter", { memory = { prey = prey } }), prey
end

reeve.test("the action gets the best target, also when that changes", function(world)
  local hunter, prey = spawn_hunter(world)
  world:advance()
  same(hunter.memory.caught, prey[2])
  prey[3].a = 0.51
  world:advance()
  same(hunter.memory.caught, prey[3])
end)

reeve.test("the action gets a target that is no actor", function(world)
  local spot = { a = 1 }
  local hunter = world:spawn("hunter", { memory = { prey = { { a = 0.5 }, spot } } })
  world:advance()
  same(hunter.memory.caught, spot)
end)

reeve.test("a set has a state table for each actor", function(world)
  local hunter = spawn_hunter(world)
  world:advance(3)
  same(hunter.c, 3)
end)

-- option_changed

reeve.test("option_changed has the actor, set, option, target and score", function(world)
  local hunter, prey = spawn_hunter(world)
  world:advance()
  local e = changes[#changes]
  same(e.actor, hunter)
  same(("%s %s %s %g"):format(e.utility, e.option, e.label, e.value), "hunter hunt hunt 0.5")
  same(e.target, prey[2])
end)

reeve.test("option_changed comes for a change only, also to nothing", function(world)
  local actor = world:spawn("eager")
  for _, a in ipairs({ 0, 1, 0.5, 0, 0 }) do
    actor.a = a
    world:advance()
  end
  same(#changes, 2)
  same(changes[1].option, "a")
  same(changes[2].option, nil)
end)

-- Explaining

reeve.consideration({ name = "scaled", input = "a", range = { 0, 8 }, invert = true })
brain({
  name = "open",
  options = {
    { name = "first", considerations = { "scaled", "b" }, hold = 2, cooldown = 9 },
    { name = "second", weight = 0.25, targets = function() end },
  },
})

reeve.test("explain has no choices before the first decision", function(world)
  same(#world:spawn("open"):explain().choices, 0)
end)

reeve.test("explain keeps the scores and inputs as they were decided on", function(world)
  local actor = world:spawn("open", { a = 2, b = 0.5 })
  world:advance()
  actor.a = 8
  local made = choice(actor)
  same(
    ("%s %s %d %d"):format(made.utility, made.option, made.tick, made.holds_until),
    "open first 1 3"
  )
  same(made.score, 0.375)
  same(made.options[1].score, 0.375)
  local reading = made.options[1].considerations[1]
  same(("%s %g %g"):format(reading.name, reading.input, reading.value), "scaled 2 0.75")
end)

reeve.test("explain says why an option was left out", function(world)
  local actor = world:spawn("open", { b = 1 })
  world:advance(3)
  same(choice(actor).options[1].reason, "on cooldown")
  same(choice(actor).options[2].reason, "no targets")
end)

reeve.test("explain shows the best target's readings, and the score with momentum", function(world)
  local hunter, prey = spawn_hunter(world)
  world:advance(2)
  local hunt = choice(hunter).options[1]
  same(hunt.target, prey[2])
  same(#hunt.considerations, 1)
  near(hunt.considerations[1].input, 0.5)
  near(hunt.score, 1)
end)

reeve.test("a decision's text is its scores, if no selector has decided", function(world)
  local actor = world:spawn("open", { a = 2, b = 0.5 })
  world:advance()
  same(
    tostring(actor:explain()),
    "tick 1 open#1 utility open chose first, held until tick 3\n"
      .. "  0.375 first: scaled(2) = 0.750, b(0.5) = 0.500\n"
      .. "  0.000 second: no targets"
  )
end)

-- Map changes

reeve.test("a map change ends the hold and forgets the current option", function(world)
  local actor = world:spawn("steady", { a = 1 })
  world:advance()
  actor:enter_map()
  same(choice(actor), nil)
  world:advance()
  same(notes(actor), "a@1 a@2")
  same(#changes, 2)
end)

reeve.test("a map change keeps the cooldowns", function(world)
  local actor = world:spawn("cooling", { a = 1 })
  world:advance()
  actor:enter_map()
  world:advance(3)
  same(notes(actor), "a@1 a@4")
end)

-- Several sets

reeve.utility({ name = "extra", options = { { name = "x", action = probe.noting("x") } } })
reeve.kind({ name = "heir", extends = "eager" })
reeve.kind({ name = "rebel", extends = "eager", utility = "extra" })
reeve.kind({ name = "mindless", extends = "eager", utility = {} })
reeve.kind({ name = "grown", extends = "steady" })
reeve.extend({ kind = "grown", utility = { "extra", "steady" } })

for kind, case in pairs({
  heir = { "a kind inherits its parent's sets", "a@1 a@2" },
  rebel = { "a kind's own sets replace its parent's", "x@1 x@2" },
  mindless = { "an empty list is no sets", "" },
  grown = { "extend adds each set once, and each has its own hold", "a@1 x@1 x@2" },
}) do
  reeve.test(case[1], function(world)
    local actor = world:spawn(kind, { a = 1 })
    world:advance(2)
    same(notes(actor), case[2])
  end)
end
