-- Starts raids for the tests, and fights them.
local reeve = require("reeve")
local town = require("town")

local raid = {}

function raid.start(x, z)
  local village = town.found(1, x, z)
  local resident = town.settle(village, "resident")
  local player =
    reeve.world:spawn("player", { x = resident.x, y = 0, z = resident.z, bad_omen = true })
  reeve.world:advance(1)
  assert(village.raid_ends, "no raid began")
  return village, resident, player
end

function raid.await_wave()
  local before = #town.seen("stock_raid_wave")
  town.advance_until(function()
    return #town.seen("stock_raid_wave") > before or raid.outcome()
  end, 400)
  return reeve.world:actors("monster")
end

function raid.outcome()
  local ended = town.seen("stock_raid_ended")[1]
  return ended and ended.label
end

-- Despawns each wave as it comes, and returns them as "3 pillager 2 vindicator".
function raid.win()
  local waves = {}
  while not raid.outcome() do
    local counts, parts = {}, {}
    for _, raider in ipairs(raid.await_wave()) do
      counts[raider.kind] = (counts[raider.kind] or 0) + 1
      raider:despawn()
    end
    for kind, count in pairs(counts) do
      parts[#parts + 1] = count .. " " .. kind
    end
    waves[#waves + 1] = parts[1] and table.concat(parts, " ")
  end
  return waves
end

return raid
