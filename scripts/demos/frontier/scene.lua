-- A village with a hunting ground to its east. The fallen are replaced, and every few days a hunter
-- brings home a bad omen.
local reeve = require("reeve")

local RESPAWN_TICKS = reeve.seconds(10)
local FIRST_OMEN_TICKS, OMEN_TICKS = 200, 2000
local CAST = { "villager", "villager", "villager", "iron_golem", "monster", "monster" }
local HOMES = {
  villager = { x = 0, y = 0, z = 2 },
  iron_golem = { x = -3, y = 0, z = 0 },
  monster = { x = 30, y = 0, z = 4 },
  player = { x = 20, y = 0, z = 0 },
}

reeve.event({ name = "frontier_respawn" })
reeve.event({ name = "frontier_omen" })

---@param kind string
---@return reeve.Actor
local function spawn(kind)
  local home = HOMES[kind]
  return (reeve.world:spawn(kind, { x = home.x + math.random(-1, 1), y = home.y, z = home.z }))
end

---@param world reeve.World
local function build(world)
  world:set_block(0, 0, -1, "bell")
  for index = 0, 3 do
    world:set_block(index * 2 - 3, 0, 5, "bed")
  end
  world:set_block(-4, 0, -3, "composter")
  world:set_block(4, 0, -3, "lectern")
  world:fill(14, -1, 4, 16, -1, 8, "water")
  world:fill(24, 0, -3, 24, 1, 1, "stone")
end

reeve.on("start", function()
  local world = reeve.world
  build(world)
  local hunter = spawn("player")
  hunter.afk, spawn("player").afk = true, true
  for _, kind in ipairs(CAST) do
    spawn(kind)
  end
  world:after(FIRST_OMEN_TICKS, "frontier_omen", { actor = hunter })
end)

reeve.on("frontier_omen", function(e)
  e.actor.bad_omen = true
  e.actor:intend("move", { x = 8, z = 0, label = "run", replace = true })
  reeve.world:after(OMEN_TICKS, "frontier_omen", { actor = e.actor })
end)

reeve.on("stock_raid_ended", function()
  for _, player in ipairs(reeve.world:actors("player")) do
    player:intend("move", { x = HOMES.player.x, z = HOMES.player.z, replace = true })
  end
end)

reeve.on("died", function(e)
  if HOMES[e.label] and e.label ~= "player" then
    reeve.world:after(RESPAWN_TICKS, "frontier_respawn", { label = e.label })
  end
end)

-- Births make up for the dead as long as a pair is left.
reeve.on("frontier_respawn", function(e)
  if e.label ~= "villager" or #reeve.world:actors("villager") < 3 then
    spawn(e.label)
  end
end)
