-- How dwellers find a village, change it and leave it.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local joined, left = hamlet.listen("dweller_joined"), hamlet.listen("dweller_left")

reeve.village_rules({ trader_interval = 0 })
reeve.kind({ name = "doomed", extends = "resident" })

reeve.on("poi_claimed", function(e)
  if e.actor.kind == "doomed" then
    e.actor:despawn()
  end
end)

reeve.test("the first update comes 60 to 99 ticks after the spawn", function(world)
  hamlet.settle()
  for _ = 1, 600 do
    world:spawn("tabby")
  end
  world:advance(120)
  table.remove(joined, 1)
  expect("600 61 100", #joined, hamlet.span(joined, "tick"))
end)

reeve.test("a dweller joins the nearest village in reach, and none beyond it", function(world)
  hamlet.found(0, 0, 0)
  hamlet.found(100, 0, 0)
  local function cat_at(x)
    return world:spawn("tabby", { x = x })
  end
  local cats = { cat_at(51), cat_at(-96), cat_at(-96.5) }
  world:advance(hamlet.UPDATE)
  expect("village#2 village#1 nil", cats[1].village, cats[2].village, cats[3].village)
end)

reeve.test("each sort of dweller is counted, in the order of joining", function()
  local village = hamlet.found(0, 0, 0)
  for _, kind in ipairs({ "tabby", "resident", "iron_golem", "tabby" }) do
    hamlet.admit(village, {}, kind)
  end
  expect("1 1 2", village:count("villagers"), village:count("golems"), village:count("cats"))
  expect("tabby#1 resident#2 iron_golem#3 tabby#4", unpack(village:dwellers()))
  hamlet.raises('did you mean "golems"', village.count, village, "golem")
end)

reeve.test("another actor has no village and cannot be admitted", function(world)
  local village, stranger = hamlet.settle(), world:spawn("stranger")
  world:advance(hamlet.UPDATE)
  expect("nil nil nil", stranger.village, stranger.profession, stranger:poi("bed"))
  hamlet.raises("is no dweller", village.admit, village, stranger)
end)

reeve.test("only villagers search", function(world)
  world:set_block(0, 0, 0, "bed")
  world:spawn("tabby")
  world:spawn("iron_golem")
  world:advance(300)
  expect(0, #world:pois())
end)

reeve.test("a villager searches until it has all three", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 1, 0, 0)
  world:set_block(2, 0, 0, "loom")
  world:advance(hamlet.UPDATE + hamlet.TURN)
  expect("shepherd", villager.profession)
  world:set_block(3, 0, 0, "bed")
  world:advance(300)
  expect(3, #world:pois())
end)

reeve.test("a villager has one search waiting at a time", function(world)
  for i = 1, 400 do
    world:search_pois(1000 + i, 0, 0)
  end
  local villager = world:spawn("resident")
  world:advance(hamlet.UPDATE)
  villager:teleport(200, 0, 0)
  world:advance(290)
  world:set_block(200, 0, 0, "bell")
  villager:teleport(-200, 0, 0)
  world:advance(200)
  expect(0, #world:pois())
end)

local function neighbours()
  local village, villager = hamlet.settle()
  hamlet.admit(village, { x = -40 })
  local other = hamlet.found(100, 0, 0)
  hamlet.give(other, hamlet.admit(other, { x = 100 }), "bed", 100, 0, 0)
  return village, villager, other
end

reeve.test("a dweller 48 outside keeps its village, even inside another", function(world)
  local village, villager = neighbours()
  villager:teleport(80, 0, 0)
  world:advance(300)
  expect(village, villager.village)
end)

reeve.test("a dweller 49 outside moves to a nearer village and leaves its claims", function(world)
  local village, villager, other = neighbours()
  villager:teleport(81, 0, 0)
  world:advance(hamlet.UPDATE)
  expect(hamlet.words(other, "nil"), villager.village, villager:poi("bed"))
  expect(hamlet.words(village, villager, "moved"), left[1].village, left[1].actor, left[1].reason)
end)

local function send_away()
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 1, 0, 0)
  hamlet.give(village, villager, "loom", 2, 0, 0)
  hamlet.admit(village, { x = -60, nitwit = true })
  villager:teleport(0, 0, 500)
  return village, villager
end

reeve.test("a dweller that stays away for a day is dropped, and its claims freed", function(world)
  local village, villager = send_away()
  world:advance(23999)
  expect(village, villager.village)
  world:advance(hamlet.UPDATE)
  expect("nil strayed 0", villager.village, left[1].reason, hamlet.poi_at(2, 0, 0).owners)
end)

reeve.test("a visit home starts the day anew", function(world)
  local village, villager = send_away()
  world:advance(20000)
  villager:teleport(0, 0, 80)
  world:advance(hamlet.UPDATE)
  villager:teleport(0, 0, 500)
  world:advance(20000)
  expect(village, villager.village)
end)

reeve.test("a despawned villager's bed passes to the next", function(world)
  local village, first = hamlet.settle()
  local second = hamlet.admit(village)
  first:despawn()
  expect("1 unclaimed", village:count("villagers"), world:pois()[1].state)
  world:advance(hamlet.TURN)
  expect("0 0 0 gone", hamlet.words(second:poi("bed")), left[1].reason)
end)

reeve.test("a dweller despawned in a handler leaves no claim behind", function(world)
  local village = hamlet.settle()
  hamlet.discover("bed", 1, 0, 0)
  hamlet.admit(village, {}, "doomed")
  world:advance(hamlet.TURN)
  expect("1 0", village:count("villagers"), hamlet.poi_at(1, 0, 0).owners)
end)

reeve.test("villages as keys come in the order of their ids", function(world)
  for i = 1, 3 do
    world:set_block(500 * i, 0, 0, "bed")
    world:search_pois(500 * i, 0, 0)
  end
  world:advance(3)
  local set, order = {}, {}
  for id = 3, 1, -1 do
    set[world:village(id)] = true
  end
  for village in pairs(set) do
    order[#order + 1] = village.id
  end
  expect("1 2 3", unpack(order))
end)
