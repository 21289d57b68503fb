-- Brings settlers to a new village. This runs in Reeve's Lua, not in Luanti's.
local reeve = require("reeve")
local ground = require("reeve.village.ground")

local SETTLERS = 2

reeve.on("village_founded", function(e)
  local world = reeve.world
  local spot = ground.beside(math.floor(e.x), math.floor(e.y), math.floor(e.z))
  if spot then
    -- Those who are left from a village that has ended will join this one.
    local near = world:within(spot, { tag = "villager", radius = world:village_rule("reach") })
    for _ = #near + 1, SETTLERS do
      world:spawn("villager", { x = spot.x, y = spot.y, z = spot.z })
    end
  end
end)
