-- The stock player when the host moves it. The tests play the host.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

local function report_arrival(actor, x, z)
  actor:teleport(x, 0, z)
  actor:finish()
  reeve.world:advance(1)
end

reeve.test("a move is one walk to the goal, which waits for the host", function(world)
  local hero = scene.spawn("hosted_player", 0, 0)
  hero:intend("move", { x = 9, y = 0, z = 2 })
  world:advance(100)
  equal(scene.timeline(), "walk 1")
  equal(scene.position(scene.actions("walk")[1]), "9 0 2")
  equal(scene.position(hero), "0 0 0")
  report_arrival(hero, 9.5, 2.5)
  assert(#scene.events("arrived") == 1 and not hero.action and not hero:intent("move"))
end)

reeve.test("a skill out of range is cast once the host has brought the actor near", function(world)
  local hero = scene.spawn("hosted_player", 0, 0)
  hero:intend("launch", { label = "strike", target = scene.monster(9, 0) })
  world:advance(10)
  report_arrival(hero, 8.2, 0.7)
  world:advance(10)
  equal(scene.timeline(), "walk 1, windup 11, cast 13")
end)

reeve.test(
  "an instant skill interrupts the host's walk, which is then asked for again",
  function(world)
    local hero = scene.spawn("hosted_player", 0, 0)
    hero:intend("move", { x = 9, z = 0 })
    world:advance(2)
    hero:intend("klaunch", { label = "fireball", target = scene.monster(3, 0) })
    world:advance(20)
    equal(scene.timeline(), "walk 1, cast 3, walk 11")
  end
)

reeve.test("a walk that the host ends short of the goal is given up", function(world)
  local hero = scene.spawn("hosted_player", 0, 0)
  hero:intend("move", { x = 9, z = 0 })
  world:advance(2)
  report_arrival(hero, 3, 0)
  equal(scene.timeline(), "walk 1")
  equal(#scene.events("intent_dropped"), 1)
end)

reeve.test("a dash names the landing cell, and leaves the moving to the host", function(world)
  local hero = scene.spawn("hosted_player", 0, 0)
  hero:intend("klaunch", { label = "dash", target = scene.monster(5, 0) })
  world:advance(1)
  equal(scene.position(scene.actions("dash_waiting")[1]), "4 0 0")
  equal(scene.position(hero), "0 0 0")
end)
