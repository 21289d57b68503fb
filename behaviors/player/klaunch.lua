-- Casts a skill at once, with no wind-up and no walk, even in the middle of a lower slot's action.
local reeve = require("reeve")
local requests = require("reeve.requests")
local skills = require("reeve.skills")

---@param actor reeve.Actor
---@param intent reeve.Record
---@return reeve.Aim? aim
---@return string? reason
local function aim_in_range(actor, intent)
  local aim, reason = skills.aim(actor, intent)
  if aim and not skills.in_range(actor, aim) then
    return nil, "out of range"
  end
  return aim, reason
end

reeve.intent({ name = "klaunch" })

reeve.behavior({
  name = "klaunch",
  needs = "klaunch",
  interrupts = true,
  update = function(actor)
    local aim, reason = requests.first_valid(actor, "klaunch", aim_in_range)
    if not aim then
      return reeve.FAILURE, reason
    end
    actor:take("klaunch")
    skills.cast(actor, aim)
    return reeve.SUCCESS
  end,
})
