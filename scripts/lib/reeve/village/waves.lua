-- The registry of a raid's waves, and where their raiders appear.
local reeve = require("reeve")
local ground = require("reeve.village.ground")

local waves = {}

local TRIES = 16

-- A wave is named "wave_N", and its `raiders` map a kind to a count.
waves.declare, waves.by_name = reeve.registry("raid wave", { raiders = "table" })

---A wave that is not declared repeats the last one that is.
---@param number integer
---@return table<string, integer>
local function raiders_of(number)
  while number > 1 and not waves.by_name["wave_" .. number] do
    number = number - 1
  end
  return waves.by_name["wave_" .. number].raiders or {}
end

---Ground on the rim of the bounds, grown by a margin.
---@param village reeve.Village
---@param margin integer
---@return reeve.Point?
local function draw_on_rim(village, margin)
  local x0, y0, z0, x1, y1, z1 = village:bounds()
  local _, y = village:anchor()
  local x, z = math.random(x0, x1), math.random(z0, z1)
  local side = math.random(4)
  x = side == 1 and x0 - margin or side == 2 and x1 + margin or x
  z = side == 3 and z0 - margin or side == 4 and z1 + margin or z
  local spot = ground.in_column(x, y, z, math.max(y - y0, y1 - y))
  return spot and spot.y >= y0 and spot.y <= y1 and spot or nil
end

---Outside the village if there is ground, and else, as on an island, in its midst.
---@param village reeve.Village
---@return reeve.Point?
local function find_muster(village)
  for _ = 1, TRIES do
    local spot = draw_on_rim(village, math.random(0, reeve.world:village_rule("raid_margin")))
    if spot then
      return spot
    end
  end
  return ground.beside(village:anchor())
end

---@param number integer
---@param village reeve.Village
---@param spawned reeve.Actor[] Gets each raider as it is spawned.
---@return boolean has_come False if there is no ground, or the host refused them all.
function waves.spawn(number, village, spawned)
  local muster, refused = find_muster(village), 0
  if not muster then
    return false
  end
  local fields =
    { x = muster.x, y = muster.y, z = muster.z, memory = { stock_raided = village.id } }
  for kind, count in pairs(raiders_of(number)) do
    for _ = 1, count do
      local raider = reeve.world:spawn(kind, fields)
      spawned[#spawned + 1] = raider
      refused = refused + (raider and 0 or 1)
    end
  end
  return #spawned > 0 or refused == 0
end

return waves
