-- Bad inputs, and scripts that pull the rug from under a decision.
local probe = require("probe")
local reeve = require("reeve")

local brain, choice, notes, raises, same =
  probe.brain, probe.choice, probe.notes, probe.raises, probe.same
local NAN = 0 / 0

local function giving(value)
  return function()
    return value
  end
end

local function fail()
  error("broken")
end

local function spin()
  while true do
    math.abs(1)
  end
end

local count = 0

---The option must fault with `text`, and lose to a poor one. So must reeve.score, with an error.
local function contained(fact, text, option, consideration)
  count = count + 1
  local name = "case" .. count
  if consideration then
    consideration.name, option.considerations = name, name
    reeve.consideration(consideration)
  end
  option.name = "bad"
  brain({ name = name, options = { option, { name = "poor", weight = 0.01 } } })

  reeve.test(fact .. " costs only its option", function(world)
    local actor = world:spawn(name)
    world:expect_fault(text)
    world:advance(2)
    same(notes(actor), "poor@1 poor@2")
    same(choice(actor).options[1].reason, "fault")
  end)
  reeve.test(fact .. " is the error of reeve.score, and is named", function(world)
    local actor = world:spawn(name)
    raises(text, reeve.score, name, actor)
    raises(
      consideration and ('"%s")'):format(name) or ('"%s.bad")'):format(name),
      reeve.score,
      name,
      actor
    )
  end)
end

contained("a missing attribute", '"mana"', {}, { input = "mana" })
contained("a missing end of a range", '"most"', {}, { input = "a", range = { 0, "most" } })
contained("a range that is empty just now", "from 0 to 0", {}, { input = "a", range = { 0, "b" } })
contained(
  "an endless range",
  "endless",
  { context = giving({ a = 1, b = math.huge }) },
  { input = "a", range = { 0, "b" } }
)
contained("a missing field", 'no field "a"', { context = giving({}) }, { input = "a" })
contained("a NaN field", "NaN", { context = giving({ a = NAN }) }, { input = "a" })
contained("a field of text", "not a number", { context = giving({ a = "1" }) }, { input = "a" })
contained("a nil context", 'no field "a"', { context = giving(nil) }, { input = "a" })
contained("a context that is a number", "not a table", { context = giving(3) }, { input = "a" })
contained("an input of NaN", "returned NaN", {}, { input = giving(NAN) })
contained("an input of nil", "returned nil", {}, { input = giving(nil) })
contained("an input that raises", "broken", {}, { input = fail })
contained("an input that never ends", "budget", {}, { input = spin })
contained("a curve of NaN", "returned NaN", {}, { input = "a", curve = giving(NAN) })
contained("a context that raises", "broken", { context = fail })
contained("targets that raise", "broken", { targets = fail })
contained("targets that are no list", "not a list", { targets = giving(3) })

brain({ name = "clumsy", options = { { name = "trip", hold = 5, action = fail } } })

reeve.test("an action that faults has still been chosen", function(world)
  local actor = world:spawn("clumsy")
  world:expect_fault('in option "clumsy.trip"')
  world:advance(2)
  same(choice(actor).holds_until, 6)
end)

reeve.consideration({
  name = "itself",
  input = function(context)
    return reeve.score("endless", context).again
  end,
})
brain({ name = "endless", options = { { name = "again", considerations = "itself" } } })

reeve.test("a set that scores itself is stopped", function(world)
  local actor = world:spawn("endless")
  world:expect_fault("nested too deeply")
  world:advance()
  same(choice(actor).option, nil)
end)

reeve.test("score and choose check their arguments", function()
  raises('did you mean "clumsy"', reeve.score, "clumsey", {})
  raises("must be an actor or a table", reeve.score, "clumsy", 3)
  raises("must be an actor or a table", reeve.choose, "clumsy")
  raises("tolerance", reeve.choose, "clumsy", {}, -1)
  raises("tolerance", reeve.choose, "clumsy", {}, NAN)
end)

-- Leaving in mid-decision

local changes = probe.listen("option_changed")
local asked_afterwards = 0

reeve.consideration({
  name = "afterwards",
  input = function()
    asked_afterwards = asked_afterwards + 1
    return 1
  end,
})

for _, method in ipairs({ "despawn", "enter_map" }) do
  local function leave(actor)
    actor[method](actor)
    return 1
  end
  local function leave_and_list(actor)
    return { leave(actor), 2 }
  end
  reeve.consideration({ name = method, input = leave })
  for place, option in pairs({
    input = { considerations = { method, "afterwards" }, targets = giving({ 1, 2 }) },
    context = { considerations = "afterwards", context = leave },
    targets = { considerations = "afterwards", targets = leave_and_list },
  }) do
    local name = method .. " in " .. place
    option.name, option.action = "leave", fail
    brain({
      name = name,
      options = { option, { name = "next", considerations = "afterwards", action = fail } },
    })
    reeve.test(name .. " ends the decision there", function(world)
      world:spawn(name)
      world:advance()
      same(asked_afterwards, 0)
      same(#changes, 0)
    end)
  end
end

reeve.utility({
  name = "quit",
  options = {
    {
      name = "quit",
      action = function(actor)
        actor:despawn()
      end,
    },
  },
})
reeve.kind({ name = "quitter", extends = "player", utility = { "quit", "clumsy" } })

reeve.test("after an action despawns the actor, its other sets are not asked", function(world)
  local actor = world:spawn("quitter")
  world:advance(2)
  same(actor:is_valid(), false)
  same(#changes, 1)
end)

reeve.consideration({
  name = "spite",
  input = function(actor)
    actor.memory.victim:despawn()
    return 0.1
  end,
})
brain({
  name = "spiteful",
  options = {
    {
      name = "greet",
      targets = function(actor)
        return { actor.memory.victim }
      end,
    },
    { name = "sulk", considerations = "spite" },
  },
})

reeve.test("a target that is despawned after it was scored is not picked", function(world)
  local actor = world:spawn("spiteful", { memory = { victim = world:spawn("player") } })
  world:advance()
  same(notes(actor), "sulk@1")
end)
