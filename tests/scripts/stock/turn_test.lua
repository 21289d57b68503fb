-- Slot 2: facing.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

reeve.test("it faces each of the 8 directions by value", function(world)
  local hero = scene.player()
  for facing = 7, 0, -1 do
    hero:intend("turn", { value = facing })
    world:advance(1)
    equal(hero.facing, facing)
    equal(hero.action, "turn")
  end
end)

reeve.test("it faces a position", function(world)
  local hero = scene.player()
  hero:intend("turn", { x = 5, z = 5 })
  world:advance(1)
  equal(hero.facing, 3)
  equal(scene.actions("turn")[1].value, 3)
end)

reeve.test("it faces a target", function(world)
  local hero = scene.player()
  hero:intend("turn", { target = scene.monster(0, 7) })
  world:advance(1)
  equal(hero.facing, 4)
end)

reeve.test("in a walk it waits for the step, and the walk goes on", function(world)
  local hero = scene.player()
  hero:intend("move", { x = 2, z = 0 })
  world:advance(1)
  hero:intend("turn", { value = 0 })
  world:advance(20)
  equal(scene.timeline(), "walk 1, turn 5, walk 6")
end)
