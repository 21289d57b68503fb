-- Spawns the agent, and prints its three bars and its state once a second.
local reeve = require("reeve")

local SECOND = reeve.seconds(1)
local BAR_WIDTH = 20

---@param agent reeve.Actor
---@param need string
---@return string
local function bar(agent, need)
  local filled = math.floor(agent[need] * BAR_WIDTH + 0.5)
  return ("%s [%s%s]"):format(need, ("#"):rep(filled), ("."):rep(BAR_WIDTH - filled))
end

reeve.event({ name = "second_passed" })

reeve.on("start", function()
  reeve.world:spawn("agent")
end)

-- Handlers run after the actors, so a line shows what the agent has decided in that same tick.
reeve.every(SECOND, function()
  for _, agent in ipairs(reeve.world:actors("agent")) do
    reeve.world:emit("second_passed", { actor = agent })
  end
end)

reeve.on("second_passed", function(e)
  local agent = e.actor
  local bars = table.concat({ bar(agent, "food"), bar(agent, "fun"), bar(agent, "energy") }, " ")
  print(("%3d s %s %s"):format(reeve.world:now() / SECOND, bars, agent.memory.activity))
end)
