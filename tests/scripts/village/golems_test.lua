-- The conditions and the place of a golem, at odds that make one certain.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local spawned = hamlet.listen("golem_spawned")

reeve.village_rules({ golem_odds = 1, cat_interval = 0 })

local CASES = { { 20, 10, 0 }, { 21, 9, 0 }, { 21, 10, 1 }, { 21, 19, 1 }, { 21, 30, 3 } }
for _, case in ipairs(CASES) do
  reeve.test(("%d beds and %d villagers make %d golems"):format(unpack(case)), function(world)
    local village = hamlet.town(case[1], case[2])
    world:advance(200)
    expect(case[3], village:count("golems"))
  end)
end

reeve.test("a golem is a dweller by the time its event is heard", function(world)
  local village = hamlet.town(21, 10)
  world:advance(20)
  local e = spawned[1]
  expect(hamlet.words("iron_golem", village, village), e.actor.kind, e.village, e.actor.village)
end)

reeve.test("golems come within 8 of the centre, on the ground", function()
  hamlet.town(21, 10)
  local places = hamlet.farm(600)
  expect("-8 8", hamlet.span(places, "x"))
  expect("0 1", hamlet.span(places, "y")) -- The anchor's bed can be stood on.
  expect("-8 8", hamlet.span(places, "z"))
end)

reeve.test("ten tries, each at one height in seven, find level ground 79 % of the time", function()
  hamlet.town(21, 10)
  local count = #hamlet.farm(2000)
  assert(count > 1500 and count < 1645, count)
end)

for floor, comes in pairs({ [3] = true, [4] = false }) do
  reeve.test(("a floor %d above the centre: %s"):format(floor, comes), function(world)
    world:fill(-8, 0, -8, 8, floor - 1, 8, "stone")
    hamlet.town(21, 10)
    expect(comes, #hamlet.farm(100) > 0)
  end)
end

for room, comes in pairs({ [3] = true, [2] = false }) do
  reeve.test(("%d cells under a roof: %s"):format(room, comes), function(world)
    world:fill(-8, room, -8, 8, 9, 8, "stone")
    hamlet.town(21, 10)
    expect(comes, #hamlet.farm(100) > 0)
  end)
end

reeve.test("no golem stands on water", function(world)
  world:fill(-8, -1, -8, 8, -1, 8, "water")
  world:set_block(0, 1, 0, "water")
  hamlet.town(21, 10)
  expect(0, #hamlet.farm(100))
end)

reeve.test("golems follow the centre, not the anchor", function()
  local village = hamlet.town(21, 10)
  hamlet.farm(1)
  hamlet.give(village, village:dwellers()[1], "bell", -232, 0, 0)
  expect("-108 -92", hamlet.span(hamlet.farm(600), "x"))
end)
