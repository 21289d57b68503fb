-- A threat table: how much each player has angered a boss. It is plain data in the boss's memory.
local avoid = require("reeve.avoid")
local targets = require("reeve.targets")

local threat = {}

---@param boss reeve.Actor
---@param player reeve.Actor
---@param amount number
function threat.add(boss, player, amount)
  local amounts = boss.memory.threat or {}
  amounts[player] = (amounts[player] or 0) + amount
  boss.memory.threat = amounts
end

---@param boss reeve.Actor
---@param player reeve.Actor
function threat.forget(boss, player)
  if boss.memory.threat then
    boss.memory.threat[player] = nil
  end
end

---Whom the boss fights, as an option's targets: of those it can get at, the one with most threat.
---Players who are gone, dead or out of sight are forgotten.
---@param boss reeve.Actor
---@return reeve.Actor[]
function threat.leader(boss)
  local leader, most = nil, 0
  for player, amount in pairs(boss.memory.threat or {}) do
    if
      not player:is_valid()
      or targets.is_dead(player)
      or boss:distance_to(player) > boss.sight
    then
      threat.forget(boss, player)
    elseif amount > most then
      local is_cut_off = avoid.is_marked(boss, "unreachable", { target = player })
      if not is_cut_off or boss:distance_to(player) <= 1 then
        leader, most = player, amount
      end
    end
  end
  return { not targets.is_dead(boss) and leader or nil }
end

return threat
