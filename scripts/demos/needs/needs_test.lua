-- The agent follows the rules of its needs.
local reeve = require("reeve")

local SECOND = reeve.seconds(1)
local WAITS = { eat = 5, sleep = 10, watch_tv = 1 }
local SERVES = { eat = "food", sleep = "energy", watch_tv = "fun" }

local function agent_after(world, seconds)
  world:advance(seconds * SECOND)
  return world:actors("agent")[1]
end

reeve.test("it starts out eating, which gains food and costs the rest", function(world)
  local agent = agent_after(world, 1)
  assert(agent.memory.activity == "eat")
  assert(agent.food == 0.5 + 0.05 and agent.fun == 0.5 - 0.025 and agent.energy == 0.5 - 0.025)
end)

reeve.test("its first decision comes in the second second", function(world)
  assert(agent_after(world, 2).memory.activity == "watch_tv")
end)

reeve.test("a full need ends the wait", function(world)
  world:advance(1)
  local agent = world:actors("agent")[1]
  agent.food = 0.99
  world:advance(SECOND - 1)
  assert(agent.memory.activity == "watch_tv")
end)

reeve.test("holds give the same ten minutes as counting each wait down", function(world)
  local needs, activity, wait, seen = { food = 0.5, fun = 0.5, energy = 0.5 }, "eat", 1, {}
  for second = 1, 600 do
    for option, need in pairs(SERVES) do
      needs[need] = math.max(0, math.min(1, needs[need] + (option == activity and 0.05 or -0.025)))
    end
    if activity ~= "watch_tv" and needs[SERVES[activity]] == 1 then
      wait = 0
    end
    local actual = agent_after(world, 1).memory.activity
    if wait > 0 then
      wait = wait - 1
      assert(actual == activity, "changed while waiting, in second " .. second)
    else
      -- By score and not by name, because a tie is settled at random.
      local scores = reeve.score("needs", needs)
      local best = math.max(scores.eat, scores.sleep, scores.watch_tv)
      assert(scores[actual] == best, "not the best, in second " .. second)
      activity, wait = actual, WAITS[actual]
    end
    seen[activity] = true
  end
  assert(seen.eat and seen.sleep and seen.watch_tv)
end)
