-- What a villager's visits mean under the modern rules.
local reeve = require("reeve")
local town = require("town")

local equal = town.equal

reeve.village_rules({ preset = "modern", villagers_per_golem = 1, golem_min_beds = 1 })

reeve.test("a claim that cannot be reached three times is dropped", function(world)
  local villager = town.settle(town.found(1), "villager")
  town.give(villager, "lectern", 8, 9, -8)
  world:advance(1100)
  equal(#town.seen("intent_dropped"), 3)
  equal(town.seen("poi_lost")[1].reason, "unreachable")
end)

reeve.test("work at the job site counts toward a golem", function()
  local village = town.found(1)
  town.give(town.settle(village, "villager"), "lectern", 8, 0, -8)
  assert(not village:explain().golem)
  town.advance_until(function()
    return village:explain().golem
  end, 200)
end)
