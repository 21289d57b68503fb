-- Works in shifts at the job site. Each whole shift yields food.
local reeve = require("reeve")
local dwellers = require("reeve.village.dwellers")
local errands = require("reeve.village.errands")
local visits = require("reeve.village.visits")

errands.declare({
  name = "villager_work",
  poi = "job",
  update = function(villager, completed)
    if completed == "work" then
      dwellers.set(villager, "food", villager.food + villager.shift_food)
    end
    visits.act(villager, "job", "work", math.floor(villager.shift_ticks))
    return reeve.RUNNING
  end,
})
