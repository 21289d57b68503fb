-- The stock scripts as a whole: names, order of slots and guards.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

reeve.test("they spawn nothing and do nothing by themselves", function(world)
  world:advance(50)
  equal(#world:actors(), 0)
  equal(next(world.storage), nil)
end)

reeve.test("a player starts with stall and afk off, and every afk setting on", function()
  local hero = scene.player()
  assert(hero.stall == false and hero.afk == false)
  assert(hero.afk_fight and hero.afk_dig and hero.afk_loot and hero.afk_mine)
end)

reeve.test("the blocks of the interface exist", function(world)
  for _, name in ipairs({ "water", "ore", "bed", "bell", "lectern", "composter" }) do
    world:set_block(0, 0, 0, name)
    equal(world:block(0, 0, 0), name)
  end
end)

reeve.test("intents sent together are served in the order of the slots", function(world)
  local hero, monster = scene.player(), scene.monster(1, 1)
  scene.spawn("test_carcass", 1, 0)
  scene.spawn("test_corpse", 1, 0)
  world:set_block(1, 0, -1, "ore")
  hero:intend("launch", { label = "strike", target = monster })
  for _, kind in ipairs({ "mining", "corpse", "dig" }) do
    hero:intend(kind)
  end
  hero:intend("move", { x = 1, z = 0 })
  hero:intend("turn", { value = 4 })
  hero:intend("klaunch", { label = "fireball", target = monster })
  world:advance(100)
  equal(scene.timeline():gsub(" %d+", ""), "cast, turn, walk, dig, loot, mine, windup, cast")
end)

reeve.test("a stall cancels a walk and reports the dropped click", function(world)
  local hero = scene.player()
  hero:intend("move", { x = 9, z = 0 })
  world:advance(2)
  hero.stall = true
  world:advance(20)
  equal(scene.position(hero), "0 0 0")
  equal(#scene.events("action_cancelled", "walk"), 1)
  equal(#scene.events("intent_dropped"), 1)
end)

reeve.test("a monster does not use the player's selector or controller", function(world)
  local monster = scene.monster(0, 0)
  world:set_block(1, 0, 0, "ore")
  monster:intend("mining")
  world:advance(20)
  equal(scene.timeline("mine"), "")
  assert(monster:explain().selector ~= "player" and not monster:has("afk"))
end)
