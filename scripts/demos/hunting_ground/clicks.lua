-- Stands in for the people at the keyboards: it sends the intents that their clients would.
local reeve = require("reeve")

local CLICK_TICKS = 5
local GATHERING = {
  { tag = "carcass", intent = "dig" },
  { tag = "corpse", intent = "corpse" },
  { tag = "drop", intent = "corpse" },
}

---@param player reeve.Actor
---@return boolean clicked
local function click_remains(player)
  for _, gathering in ipairs(GATHERING) do
    local remains = reeve.world:nearest(player, { tag = gathering.tag, radius = 3 })
    if remains then
      player:intend("move", { target = remains })
      player:intend(gathering.intent, { target = remains })
      return true
    end
  end
  return false
end

---@param player reeve.Actor
---@param monster reeve.Actor
local function press_hotkey(player, monster)
  local distance = player:distance_to(monster)
  if distance > 2 and distance <= 6 and player:cooldown("dash") == 0 then
    player:intend("klaunch", { label = "dash", target = monster })
  elseif distance <= 8 and player:cooldown("fireball") == 0 then
    player:intend("klaunch", { label = "fireball", target = monster })
  end
end

---@param player reeve.Actor
local function stroll(player)
  player:intend("turn", { value = math.random(0, 7) })
  player:intend("move", { x = math.random(-10, 10), z = math.random(-10, 10), label = "run" })
end

---@param player reeve.Actor
local function play(player)
  local monster = reeve.world:nearest(player, { tag = "monster" })
  local is_busy = player.action or player.behavior
  if player.action == "walk" and monster and math.random(3) == 1 then
    press_hotkey(player, monster)
  elseif is_busy or click_remains(player) then
    return
  elseif monster and math.random(6) > 1 then
    player:intend("launch", { label = "strike", target = monster })
  else
    stroll(player)
  end
end

reeve.every(CLICK_TICKS, function()
  for _, player in ipairs(reeve.world:actors("player")) do
    if player.memory.clicks then
      play(player)
    end
  end
end)
