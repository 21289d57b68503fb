-- Lays out the hunting ground, keeps it stocked with monsters, and brings the fallen back to camp.
local reeve = require("reeve")
require("reeve.demo_rules")

local EDGE = 14
local CAMP = { x = 0, y = 0, z = 0 }
local MONSTERS = 8
local RESPAWN_TICKS = reeve.seconds(4)

reeve.event({ name = "respawn" })

---@param world reeve.World
local function build_terrain(world)
  local fence = EDGE + 1
  world:fill(-fence, 0, -fence, fence, 1, fence, "stone")
  world:fill(-EDGE, 0, -EDGE, EDGE, 1, EDGE, "air")
  world:fill(4, 0, -8, 4, 1, -2, "stone") -- A wall to walk around.
  world:fill(-9, 0, -9, -6, 0, -6, "stone") -- A mound to climb.
  world:fill(-8, -1, 4, -4, -1, 7, "water")
  world:fill(9, 0, 9, 11, 0, 9, "ore")
  world:fill(-12, 0, -2, -12, 0, 0, "ore")
end

---Tries again in the next tick if the cell that it draws is no place to stand.
local function spawn_monster()
  local world = reeve.world
  local x, z = math.random(-EDGE, EDGE), math.random(-EDGE, EDGE)
  if world:block(x, 0, z) == "air" and world:block(x, -1, z) ~= "water" then
    world:spawn("monster", { x = x, y = 0, z = z })
  else
    world:after(1, "respawn")
  end
end

reeve.on("start", function()
  local world = reeve.world
  build_terrain(world)
  world:spawn("player", { x = 0, y = 0, z = 0, memory = { clicks = true } })
  world:spawn("player", { x = -2, y = 0, z = -3, memory = { clicks = true } })
  world:spawn("player", { x = 7, y = 0, z = -4, afk = true })
  world:spawn("player", { x = 7, y = 0, z = 7, afk = true, afk_fight = false })
  for _ = 1, MONSTERS do
    spawn_monster()
  end
end)

reeve.on("died", function(e)
  if e.label == "monster" then
    reeve.world:after(RESPAWN_TICKS, "respawn")
  elseif e.actor:is_valid() and e.actor:has_tag("player") then
    e.actor:enter_map()
    e.actor:teleport(CAMP.x, CAMP.y, CAMP.z)
  end
end)

reeve.on("respawn", spawn_monster)
