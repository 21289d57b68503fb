-- A village's bounds, centre and anchor.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local changes = hamlet.listen("village_bounds")

reeve.test("a claim widens one side just enough", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 33, -13, -40)
  expect("-32 -13 -40 33 12 32", village:bounds())
  expect("0.5 -0.5 -4", village:center())
  world:advance()
  expect("1 village#1", #changes, changes[1].village)
end)

reeve.test("a claim inside the bounds raises no event of bounds", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 32, 12, -32)
  world:advance()
  expect(0, #changes)
end)

reeve.test("an unclaimed POI does not widen them", function(world)
  local village = hamlet.settle()
  hamlet.discover("bed", 60, 0, 0)
  world:advance(hamlet.TURN)
  expect("-32 -12 -32 32 12 32", village:bounds())
end)

reeve.test("they widen in the tick in which a POI is handed out", function(world)
  local village, villager = hamlet.settle()
  hamlet.discover("bell", 60, 0, 0)
  for _ = 1, hamlet.TURN do
    world:advance()
    expect(villager:poi("bell") or 32, (select(4, village:bounds())))
  end
  expect(1, #changes)
end)

reeve.test("they shrink in the tick in which a claim's block goes", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 60, 0, 0)
  world:set_block(60, 0, 0, "air")
  world:advance()
  expect("-32 -12 -32 32 12 32", village:bounds())
end)

reeve.test("they stay when the last claims go", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 60, 0, 0)
  hamlet.admit(village)
  villager:despawn()
  world:advance()
  expect("-32 -12 -32 60 12 32", village:bounds())
end)

reeve.test("the anchor is the bed, else the bell, else the job site", function(world)
  local village = hamlet.found(0, 0, 0)
  local villager = world:spawn("resident")
  for x, block in ipairs({ "loom", "bell", "bed" }) do
    hamlet.give(village, villager, block, x, 0, 0)
    expect(x .. " 0 0", village:anchor())
    expect(x .. " 0 0", village:center())
  end
end)

reeve.test("the anchor goes by who joined first, not who spawned or claimed first", function(world)
  local village = hamlet.found(0, 0, 0)
  local late, early = world:spawn("resident"), world:spawn("resident")
  village:admit(early)
  hamlet.give(village, late, "bed", 5, 0, 0)
  expect("5 0 0", village:anchor())
  hamlet.give(village, early, "loom", 9, 0, 0)
  expect("9 0 0", village:anchor())
end)

reeve.test("the anchor passes on when its villager dies", function(world)
  local village, first = hamlet.settle()
  hamlet.give(village, world:spawn("resident"), "bed", 5, 1, 0)
  first:despawn()
  world:advance()
  expect("-27 -11 -32 37 13 32", village:bounds())
end)

reeve.test("a village can span the map, and is then found anywhere on it", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", -1e9, 0, -1e9)
  hamlet.give(village, villager, "loom", 1e9, 0, 1e9)
  expect("0 0 0", village:center())
  expect(village, world:village_near({ x = 123456789, y = 0, z = -987654321 }))
end)

reeve.test("a village is found from the end of its reach at every width", function(world)
  local village, villager = hamlet.settle()
  for east = 330, 600, 3 do
    hamlet.give(village, villager, "bell", east, 0, 0)
    expect(village, world:village_near({ x = east + 64, y = 0, z = 0 }))
    expect(village, world:village_near({ x = -96, y = 0, z = 0 }))
    expect("nil", world:village_near({ x = east + 65, y = 0, z = 0 }))
  end
end)
