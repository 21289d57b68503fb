-- When a village ends, and what is left of it.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local removed, left = hamlet.listen("village_removed"), hamlet.listen("dweller_left")

reeve.on("village_removed", function(e)
  reeve.world.storage.last_words = e.village.storage.motto
end)

reeve.test("an empty village lasts 120 ticks", function(world)
  hamlet.found(0, 0, 0)
  world:advance(119)
  expect(1, #world:villages())
  world:advance()
  expect("0 0 no villager", #world:villages(), #world:pois(), removed[1].reason)
end)

reeve.test("golems and cats do not keep a village", function(world)
  local village = hamlet.found(0, 0, 0)
  local golem, cat = hamlet.admit(village, {}, "iron_golem"), hamlet.admit(village, {}, "tabby")
  world:advance(120)
  expect("0 nil nil", #world:villages(), golem.village, cat.village)
end)

reeve.test("the grace is over once a villager has joined", function(world)
  local _, villager = hamlet.settle()
  villager:despawn()
  world:advance()
  expect(0, #world:villages())
end)

reeve.test("a village ends in the tick after its last bed is lost", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "lectern", 1, 0, 0)
  world:set_block(0, 0, 0, "air")
  world:advance()
  expect("true 0", village:is_valid(), village:count("beds"))
  world:advance()
  expect("false no bed no bed", village:is_valid(), removed[1].reason, left[1].reason)
  expect("nil nil nil 0", villager.village, villager.profession, villager:poi("job"), #world:pois())
end)

reeve.test("an unclaimed bed that is gone ends a village after its next turn", function(world)
  hamlet.found(0, 0, 0)
  world:set_block(0, 0, 0, "air")
  world:advance(hamlet.TURN + 1)
  expect("no bed", removed[1].reason)
end)

reeve.test("a raid keeps a village with no bed and no villager until it is ended", function(world)
  local village, villager = hamlet.settle()
  village:start_raid()
  world:set_block(0, 0, 0, "air")
  villager:despawn()
  world:advance(2 * hamlet.TURN)
  expect("true 0 0", village:is_valid(), village:count("beds"), village:count("villagers"))
  village:end_raid()
  world:advance()
  expect(false, village:is_valid())
end)

reeve.test("a removed village is readable in its handler, and not after", function(world)
  local village = hamlet.found(0, 0, 0)
  village.storage.motto = "farewell"
  world:advance(120)
  expect("farewell 1 nil", world.storage.last_words, village.id, world:village(1))
  hamlet.raises("village #1 is gone", village.bounds, village)
  hamlet.raises("village #1 is gone", village.claim, village, world:spawn("resident"), 0, 0, 0)
end)

reeve.test("a village founded on the same bed is a new one", function(world)
  hamlet.found(0, 0, 0).storage.motto = "farewell"
  world:advance(120)
  local second = hamlet.found(0, 0, 0)
  expect("2 nil", second.id, second.storage.motto)
end)

reeve.test("villages are listed oldest first around a gap", function(world)
  for i = 1, 3 do
    local village = hamlet.found(-500 * i, 0, 0)
    if i ~= 2 then
      hamlet.admit(village, { x = -500 * i })
    end
  end
  world:advance(130)
  expect("village#1 village#3", unpack(world:villages()))
end)
