-- How an option's target is doing, and how far away it is. The target may be of any kind.
local reeve = require("reeve")
local targets = require("reeve.targets")

local FAR = 16

---@param _ reeve.Actor
---@param target reeve.Actor
---@return number
local function health(_, target)
  return targets.health(target)
end

---@param actor reeve.Actor
---@param target reeve.Place
---@return integer
local function distance(actor, target)
  return actor:distance_to(target)
end

reeve.consideration({ name = "stock_target_healthy", input = health })
reeve.consideration({ name = "stock_target_hurt", input = health, invert = true })

reeve.consideration({
  name = "stock_target_alive",
  input = function(_, target)
    return not targets.is_dead(target)
  end,
})

-- It never reaches 0, so that a far target is still better than none.
reeve.consideration({
  name = "stock_target_near",
  input = distance,
  range = { 0, FAR },
  curve = { slope = -0.9, y_shift = 1 },
})

reeve.consideration({
  name = "stock_target_adjacent",
  input = distance,
  range = { 1, 2 },
  invert = true,
})
