-- An always-asked pickup between corpse and mining.
local reeve = require("reeve")
local pickup = require("pickup")
local scene = require("scene")

local equal = scene.equal

pickup.declare({ after = "corpse" })

reeve.test("instant skills work again", function()
  equal(pickup.casts_after("klaunch"), 1)
end)

reeve.test("launch is still held up", function()
  equal(pickup.casts_after("launch"), 0)
end)
