-- Meets the others at the bell.
local reeve = require("reeve")
local errands = require("reeve.village.errands")
local visits = require("reeve.village.visits")

local TICKS = reeve.seconds(30)

errands.declare({
  name = "villager_gather",
  poi = "bell",
  update = function(villager)
    visits.act(villager, "bell", "gather", TICKS)
    return reeve.RUNNING
  end,
})
