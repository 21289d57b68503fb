-- The village grows by itself, and then meets a raid.
local reeve = require("reeve")

local outcome

reeve.on("stock_raid_ended", function(e)
  outcome = e.label
end)

reeve.test("two villagers fill 22 beds in five days, and then beat off a raid", function(world)
  local day = world:village_rule("day_ticks")
  world:advance(5 * day - 1)
  local village = world:villages()[1]
  assert(village:count("villagers") == 22, village:count("villagers") .. " villagers")
  assert(village:count("golems") > 0 and village:count("cats") == 5 and not village.raid_ends)
  world:advance(2)
  assert(village.raid_ends)
  world:advance(2 * day)
  assert(outcome == "won", outcome)
end)
