-- Follows a path to a target until it is there, or the target is out of sight.
local reeve = require("reeve")
local orders = require("reeve.monster.orders")
local requests = require("reeve.requests")

---@param monster reeve.Actor
---@param order reeve.Record
---@return string? progress
---@return string? reason
local function step_if_in_sight(monster, order)
  local place = requests.place(order)
  if place and monster:distance_to(place) > math.ceil(monster.sight) then
    return nil, "out of sight"
  end
  return orders.step(monster, order)
end

reeve.intent({ name = "monster_chase", capacity = 1 })

reeve.behavior({
  name = "monster_chase",
  needs = "monster_chase",
  update = function(monster)
    local progress, reason = orders.first_valid(monster, "monster_chase", step_if_in_sight)
    if not progress then
      return reeve.FAILURE, reason
    elseif progress ~= "arrived" then
      return reeve.RUNNING
    end
    monster:take("monster_chase")
    return reeve.SUCCESS, "arrived"
  end,
})
