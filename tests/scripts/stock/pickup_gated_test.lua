-- A pickup gated on an intent that a controller queues, in the worst place: slot 1.
local reeve = require("reeve")
local pickup = require("pickup")
local scene = require("scene")

local equal = scene.equal

reeve.intent({ name = "pickup" })
reeve.controller({
  name = "wants_drops",
  update = function(actor)
    actor:intend("pickup")
  end,
})
reeve.extend({ selector = "player", auto = "wants_drops" })
pickup.declare({ before = "klaunch" }, "pickup")

reeve.test("instant skills work", function()
  equal(pickup.casts_after("klaunch"), 1)
end)

reeve.test("launch works", function()
  equal(pickup.casts_after("launch"), 1)
end)
