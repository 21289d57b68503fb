-- Goes to its bed, and sleeps.
local reeve = require("reeve")
local errands = require("reeve.village.errands")
local visits = require("reeve.village.visits")

local TICKS = reeve.seconds(60)

errands.declare({
  name = "villager_sleep",
  poi = "bed",
  update = function(villager)
    visits.act(villager, "bed", "sleep", TICKS)
    return reeve.RUNNING
  end,
})
