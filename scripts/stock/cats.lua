-- Cats come to a village one at a time, by the number of its claimed beds, and wander in it.
local reeve = require("reeve")
local errands = require("reeve.village.errands")
local ground = require("reeve.village.ground")

reeve.kind({
  name = "cat",
  tags = { "cat" },
  dweller = "cat",
  selector = "cat",
  attrs = { hp = { default = 10, min = 0 }, max_hp = { default = 10, min = 1 } },
})

reeve.controller({
  name = "cat_roam",
  every = reeve.seconds(1),
  update = function(cat)
    errands.give(cat, "villager_wander")
  end,
})

reeve.selector({ name = "cat", slots = { "villager_wander" }, auto = "cat_roam" })

reeve.on("cat_clock", function(e)
  local world, village = reeve.world, assert(e.village)
  local earned = math.floor(village:count("claimed_beds") / world:village_rule("beds_per_cat"))
  if village:count("cats") >= math.min(earned, world:village_rule("max_cats")) then
    return
  end
  local spot = ground.beside(village:anchor())
  local cat = spot and world:spawn("cat", spot)
  if cat and cat.dweller then
    village:admit(cat)
  end
end)
