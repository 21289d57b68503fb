-- Goes to its bed, and stays up beside it.
local reeve = require("reeve")
local errands = require("reeve.village.errands")
local visits = require("reeve.village.visits")

local TICKS = reeve.seconds(30)

errands.declare({
  name = "villager_go_home",
  poi = "bed",
  update = function(villager)
    visits.act(villager, "bed", "stay_home", TICKS)
    return reeve.RUNNING
  end,
})
