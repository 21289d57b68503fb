-- Searches, and how what they find is given to villages.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local founded = hamlet.listen("village_founded")

reeve.block({ name = "well", poi = "undefined" })

for _, axis in ipairs({ { "x", 16 }, { "y", 4 }, { "z", 16 } }) do
  local name, half = axis[1], axis[2]
  reeve.test("a search reaches one further down than up along " .. name, function(world)
    for _, offset in ipairs({ -half - 1, -half, half - 1, half }) do
      local at = { x = 0, y = 0, z = 0, [name] = offset }
      world:set_block(at.x, at.y, at.z, "bell")
    end
    world:search_pois(0.9, 0.9, 0.9)
    world:advance()
    local pois = world:pois()
    expect(hamlet.words(2, -half, half - 1), #pois, pois[1][name], pois[2][name])
  end)
end

reeve.test("a search at a negative position is around its floor", function(world)
  world:set_block(-17, 0, 0, "bell")
  world:search_pois(-0.5, 0, 0)
  world:advance()
  expect(1, #world:pois())
end)

reeve.test("waiting searches of one cell take one turn", function(world)
  world:set_block(500, 0, 0, "bell")
  world:search_pois(0, 0, 0)
  world:search_pois(0.5, 0.5, 0.5)
  world:search_pois(500, 0, 0)
  world:advance()
  expect(0, #world:pois())
  world:advance()
  expect(1, #world:pois())
end)

reeve.test("the limit counts only new POIs, so later searches find the rest", function(world)
  world:fill(-16, 0, -16, 15, 1, 15, "bell")
  world:set_block(0, 2, 0, "bell")
  for _, known in ipairs({ 1024, 2048, 2049, 2049 }) do
    world:search_pois(0, 0, 0)
    world:advance()
    expect(known, #world:pois())
  end
end)

reeve.test("a search finds a bed that has just replaced a known bell", function(world)
  hamlet.discover("bell", 0, 0, 0)
  hamlet.discover("bed", 0, 0, 0)
  expect("1 bed 1", #world:pois(), world:pois()[1].type, #world:villages())
end)

reeve.test("a founded village says so, with its bed", function(world)
  local village = hamlet.found(-5, 7, -9)
  local e = founded[1]
  expect("1 village#1 -5 7 -9", #founded, e.village, e.x, e.y, e.z)
  expect("-37 -5 -41 27 19 23", village:bounds())
  local poi = world:pois()[1]
  expect("bed unclaimed village#1 0", poi.type, poi.state, poi.village, poi.owners)
end)

reeve.test("beds of one search found one village", function(world)
  world:fill(-16, 0, 0, 15, 0, 0, "bed")
  local village = hamlet.found(0, 0, 0)
  expect("1 32", #world:villages(), village:count("beds"))
end)

reeve.test("a village's reach ends 64 above its bounds", function(world)
  hamlet.found(0, 0, 0)
  hamlet.discover("bed", 0, 76, 0)
  expect(1, #world:villages())
  hamlet.discover("bed", 0, 77, 0)
  expect(2, #world:villages())
end)

reeve.test("a village's reach is a box, corners and all", function()
  local village = hamlet.found(0, 0, 0)
  hamlet.discover("bell", -96, -76, -96)
  expect(village, hamlet.poi_at(-96, -76, -96).village)
end)

for _, case in ipairs({
  { 49, 1, "nearer" },
  { 51, 2, "nearer" },
  { 50, 1, "older of two as near" },
}) do
  reeve.test(("a POI at %d goes to the %s"):format(case[1], case[3]), function()
    hamlet.found(0, 0, 0)
    hamlet.found(100, 0, 0)
    hamlet.discover("bell", case[1], 0, 0)
    expect(case[2], hamlet.poi_at(case[1], 0, 0).village.id)
  end)
end

reeve.test("a village that holds a POI beats an older one with a nearer centre", function(world)
  hamlet.found(0, 0, 0)
  local wide = hamlet.found(1000, 0, 0)
  local villager = world:spawn("resident", { x = 1000 })
  assert(wide:claim(villager, 1000, 0, 0))
  hamlet.give(wide, villager, "bell", 33, 0, 0)
  hamlet.discover("lectern", 34, 0, 0)
  expect(wide, hamlet.poi_at(34, 0, 0).village)
end)

reeve.test("of two villages that hold a POI the older gets it", function(world)
  local older, newer = hamlet.found(0, 0, 0), hamlet.found(100, 0, 0)
  local villager = world:spawn("resident", { x = 100 })
  assert(newer:claim(villager, 100, 0, 0))
  hamlet.give(newer, villager, "bell", 10, 0, 0)
  hamlet.discover("lectern", 30, 0, 0)
  expect(older, hamlet.poi_at(30, 0, 0).village)
end)

reeve.test("a waiting POI joins a village in the tick of its founding", function()
  hamlet.discover("bell", 90, 0, 0)
  local village = hamlet.found(0, 0, 0)
  expect(village, hamlet.poi_at(90, 0, 0).village)
end)

reeve.test("a waiting POI joins a village that grows toward it", function(world)
  local village, villager = hamlet.settle()
  hamlet.discover("lectern", 120, 0, 0)
  expect("unassigned nil", hamlet.poi_at(120, 0, 0).state, hamlet.poi_at(120, 0, 0).village)
  hamlet.give(village, villager, "bell", 56, 0, 0)
  world:advance()
  expect(village, hamlet.poi_at(120, 0, 0).village)
end)

reeve.test("a waiting POI goes with its block", function(world)
  hamlet.discover("bell", 0, 0, 0)
  world:fill(-1, 0, -1, 1, 0, 1, "air")
  world:advance()
  expect(0, #world:pois())
end)

reeve.test("an undefined POI is listed and never claimed", function(world)
  local village, villager = hamlet.settle()
  hamlet.discover("well", 1, 0, 0)
  world:advance(200)
  expect("undefined unclaimed", hamlet.poi_at(1, 0, 0).type, hamlet.poi_at(1, 0, 0).state)
  expect("false no POI that can be claimed", village:claim(villager, 1, 0, 0))
end)

for _, edge in ipairs({ -1000000000, 1000000000 }) do
  reeve.test("a village lives in the map's corner at " .. edge, function(world)
    world:set_block(edge, edge, edge, "bed")
    local villager = world:spawn("resident", { x = edge, y = edge, z = edge })
    world:advance(300)
    expect(hamlet.words(edge, edge, edge), villager:poi("bed"))
    expect(hamlet.words(edge, edge, edge), villager.village:center())
  end)
end

reeve.test("a search off the map is an error", function(world)
  hamlet.raises("x", world.search_pois, world, 2e9, 0, 0)
  hamlet.raises("y", world.search_pois, world, 0, 0 / 0, 0)
end)
