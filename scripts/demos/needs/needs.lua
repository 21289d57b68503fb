-- An agent that eats, sleeps or watches TV, whichever its needs call for.
local reeve = require("reeve")

local SECOND = reeve.seconds(1)
local GAIN, LOSS = 0.05, 0.025
local NEVER_AGAIN = 1000000000000
local NEED = { default = 0.5, min = 0, max = 1 }
local SERVES = { eat = "food", watch_tv = "fun", sleep = "energy" }

---A wait of n lets n seconds go by, and the agent decides in the next.
---@param wait integer
---@return integer
local function hold_for(wait)
  return (wait + 1) * SECOND
end

---@param activity string
---@return fun(agent: reeve.Actor)
local function start(activity)
  return function(agent)
    agent.memory.activity = activity
  end
end

reeve.kind({
  name = "agent",
  utility = "needs",
  attrs = { food = NEED, fun = NEED, energy = NEED },
})

reeve.consideration({
  name = "hungry",
  input = "food",
  invert = true,
  curve = { type = "logistic", exponent = 5 },
})
reeve.consideration({
  name = "tired",
  input = "energy",
  invert = true,
  curve = { type = "binary", x_shift = 0.25 },
})
reeve.consideration({
  name = "bored",
  input = "fun",
  invert = true,
  curve = { type = "logistic", exponent = 2 },
})

reeve.utility({
  name = "needs",
  every = 1, -- The holds set the pace.
  options = {
    -- The agent starts out eating. It decides so in tick 1, a tick into its first second.
    { name = "breakfast", hold = hold_for(1) - 1, cooldown = NEVER_AGAIN, action = start("eat") },
    { name = "eat", considerations = "hungry", hold = hold_for(5), action = start("eat") },
    { name = "sleep", considerations = "tired", hold = hold_for(10), action = start("sleep") },
    { name = "watch_tv", considerations = "bored", hold = hold_for(1), action = start("watch_tv") },
  },
})

reeve.every(SECOND, function()
  for _, agent in ipairs(reeve.world:actors("agent")) do
    local served = SERVES[agent.memory.activity]
    for _, need in pairs(SERVES) do
      agent[need] = agent[need] + (need == served and GAIN or -LOSS)
    end
    if (served == "food" or served == "energy") and agent[served] == 1 then
      agent:rethink()
    end
  end
end)
