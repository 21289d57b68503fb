-- Each way in which the modern preset differs.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local lost = hamlet.listen("poi_lost")

reeve.village_rules({ golem_odds = 1, cat_interval = 0, trader_interval = 0 })
reeve.village_rules({ preset = "modern" })

local function employ(village, count)
  for i = 1, count do
    local villager = village:dwellers()[i]
    hamlet.give(village, villager, "loom", i, -9, 0)
    villager:report_visit("job", true)
  end
  return village
end

local function fail_to_reach(villager, times)
  for _ = 1, times do
    villager:report_visit("bed", false)
  end
end

reeve.test("a preset leaves the rules that another call gives", function(world)
  expect("1 20", world:village_rule("golem_odds"), world:village_rule("golem_min_beds"))
end)

local CASES = { { 19, 12, 12, 0 }, { 20, 12, 9, 1 }, { 20, 12, 8, 0 }, { 20, 10, 7, 0 } }
for _, case in ipairs(CASES) do
  reeve.test(("%d beds, %d villagers, %d at work: %d golems"):format(unpack(case)), function(world)
    local village = employ(hamlet.town(case[1], case[2]), case[3])
    world:advance(100)
    expect(case[4], village:count("golems"))
  end)
end

reeve.test("work counts for a day", function(world)
  local village = employ(hamlet.town(20, 10), 10)
  world:fill(-8, 2, -8, 8, 9, 8, "stone")
  world:advance(24000)
  expect(true, village:explain().golem)
  world:advance()
  expect(false, village:explain().golem)
end)

for floor, comes in pairs({ [6] = true, [7] = false }) do
  reeve.test(("a floor %d above the centre: %s"):format(floor, comes), function(world)
    world:fill(-8, 0, -8, 8, floor - 1, 8, "stone")
    employ(hamlet.town(20, 10), 10)
    expect(comes, #hamlet.farm(100) > 0)
  end)
end

reeve.test("a village keeps 32 unclaimed POIs of each type", function(world)
  world:fill(0, 0, 0, 9, 0, 9, "bed")
  world:fill(0, 1, 0, 9, 1, 9, "bell")
  local village = hamlet.found(0, 0, 0)
  expect("32 64", village:count("beds"), #world:pois())
end)

local function crowd(world)
  local village, villager = hamlet.settle()
  world:fill(0, 1, 0, 9, 1, 9, "bed")
  world:search_pois(0, 0, 0)
  world:advance()
  return village, villager
end

reeve.test("claimed POIs do not count toward the 32", function(world)
  expect(33, crowd(world):count("beds"))
end)

reeve.test("a freed POI does not make it 33", function(world)
  local village, villager = crowd(world)
  hamlet.admit(village)
  villager:despawn()
  world:advance()
  expect("32 0", village:count("beds"), village:count("claimed_beds"))
end)

reeve.test("a claim is dropped at the third failure to reach it", function(world)
  local _, villager = hamlet.settle()
  fail_to_reach(villager, 2)
  expect("0 0 0", villager:poi("bed"))
  fail_to_reach(villager, 1)
  world:advance()
  expect("nil unreachable", villager:poi("bed"), lost[1].reason)
end)

reeve.test("reaching it forgives earlier failures", function()
  local _, villager = hamlet.settle()
  fail_to_reach(villager, 2)
  villager:report_visit("bed", true)
  fail_to_reach(villager, 2)
  expect("0 0 0", villager:poi("bed"))
end)

reeve.test("a dropped place at a part-full bell is offered again after a day", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 1, 0, 0)
  assert(village:claim(world:spawn("resident"), 1, 0, 0))
  for _ = 1, 3 do
    villager:report_visit("bell", false)
  end
  world:advance(23999)
  expect("nil", villager:poi("bell"))
  world:advance(hamlet.UPDATE + hamlet.TURN)
  expect("1 0 0", villager:poi("bell"))
end)
