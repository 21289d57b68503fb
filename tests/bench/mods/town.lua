-- A town of like districts, each a village with a hunting ground to its east. The host founds them
-- and, once the villages have settled, opens their grounds. Whatever dies is replaced at once.
local reeve = require("reeve")
require("reeve.demo_rules")

local DISTRICT_SIDE, DISTRICTS_IN_A_ROW = 256, 25
local VILLAGERS, PLAYERS, MONSTERS = 20, 40, 140
local BEDS, JOB_SITES = 22, { "composter", "lectern", "loom", "smoker" }
local BELL = { x = 20, z = 100 }
local GROUND = { x = 48, z = 20, side = 160 }
local WALLS, PONDS, VEINS = 24, 8, 16
local LONGEST_STAY = reeve.seconds(40)

reeve.event({ name = "town_move_on" })
reeve.event({ name = "town_found" })
reeve.event({ name = "town_open" })

---@param e reeve.Event Its `value` is the district's number.
---@return reeve.Point
local function district_numbered(e)
  local row = math.floor(e.value / DISTRICTS_IN_A_ROW)
  return { x = e.value % DISTRICTS_IN_A_ROW * DISTRICT_SIDE, z = row * DISTRICT_SIDE }
end

---@param actor reeve.Actor
---@return reeve.Point
local function district_of(actor)
  return { x = actor.x - actor.x % DISTRICT_SIDE, z = actor.z - actor.z % DISTRICT_SIDE }
end

---@param district reeve.Point
---@return number x
---@return number z
local function anywhere_on_ground(district)
  return district.x + GROUND.x + math.random(GROUND.side),
    district.z + GROUND.z + math.random(GROUND.side)
end

---@param district reeve.Point
---@return reeve.Point
local function free_spot(district)
  local world = reeve.world
  local x, z
  repeat
    x, z = anywhere_on_ground(district)
  until world:block(x, 0, z) == "air" and world:block(x, -1, z) == "stone"
  return { x = x, y = 0, z = z }
end

---@param kind string
---@param district reeve.Point
---@return reeve.Actor
local function spawn_on_ground(kind, district)
  return (reeve.world:spawn(kind, free_spot(district)))
end

---@param player reeve.Actor
local function stay_a_while(player)
  reeve.world:after(math.random(LONGEST_STAY), "town_move_on", { actor = player })
end

---@param district reeve.Point
local function spawn_villager(district)
  local x, z = district.x + BELL.x + math.random(-8, 8), district.z + BELL.z + 2
  reeve.world:spawn("villager", { x = x, y = 0, z = z })
end

---@param district reeve.Point
local function build_village(district)
  local world, x, z = reeve.world, district.x + BELL.x, district.z + BELL.z
  world:set_block(x, 0, z, "bell")
  for i = 0, BEDS - 1 do
    world:set_block(x - 10 + i % 11 * 2, 0, z + 6 + math.floor(i / 11) * 4, "bed")
  end
  for i = 0, VILLAGERS - 1 do
    local block = JOB_SITES[i % #JOB_SITES + 1]
    world:set_block(x - 10 + i % 10 * 2, 0, z - 6 - math.floor(i / 10) * 4, block)
  end
end

---@param district reeve.Point
local function build_ground(district)
  local world = reeve.world
  for i = 1, WALLS do
    local x, z = anywhere_on_ground(district)
    world:fill(x, 0, z, x + i % 2 * 6, 1, z + (i + 1) % 2 * 6, "stone")
  end
  for _ = 1, PONDS do
    local x, z = anywhere_on_ground(district)
    world:fill(x, -1, z, x + 4, -1, z + 3, "water")
  end
  for _ = 1, VEINS do
    local x, z = anywhere_on_ground(district)
    world:set_block(x, 0, z, "ore")
  end
end

reeve.on("town_found", function(e)
  local district = district_numbered(e)
  build_village(district)
  build_ground(district)
  for _ = 1, VILLAGERS do
    spawn_villager(district)
  end
end)

reeve.on("town_open", function(e)
  local district = district_numbered(e)
  for _ = 1, PLAYERS do
    local player = spawn_on_ground("player", district)
    player.afk = true
    stay_a_while(player)
  end
  for _ = 1, MONSTERS do
    spawn_on_ground("monster", district)
  end
end)

-- Auto-play does not roam. Left alone, the players bunch up, clear what they can see, and stop.
reeve.on("town_move_on", function(e)
  local spot = free_spot(district_of(e.actor))
  e.actor:enter_map()
  e.actor:teleport(spot.x, 0, spot.z)
  stay_a_while(e.actor)
end)

-- By the demo rules a player gets up again, and villages bring their own golems and cats.
reeve.on("died", function(e)
  if e.label == "monster" then
    spawn_on_ground("monster", district_of(e.actor))
  elseif e.label == "villager" then
    spawn_villager(district_of(e.actor))
  end
end)
