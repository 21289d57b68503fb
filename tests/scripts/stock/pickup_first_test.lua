-- An always-asked pickup in slot 1.
local reeve = require("reeve")
local pickup = require("pickup")
local scene = require("scene")

local equal = scene.equal

pickup.declare({ before = "klaunch" })

reeve.test("no instant skill is cast with a drop in sight", function()
  equal(pickup.casts_after("klaunch"), 0)
end)

reeve.test("no full skill is cast with a drop in sight", function()
  equal(pickup.casts_after("launch"), 0)
end)

reeve.test("skills work with no drop in sight", function(world)
  scene.player():intend("klaunch", { label = "strike", target = scene.monster(1, 0) })
  world:advance(1)
  equal(scene.timeline(), "cast 1")
end)
