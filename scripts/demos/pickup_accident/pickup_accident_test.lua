-- What the demo says of the mistaken pickup.
local reeve = require("reeve")
local lesson = require("reeve.lesson")
local rules = require("reeve.demo_rules")

reeve.test("drops are picked up, and no skill is ever cast", function(world)
  world:advance(1000)
  local player = lesson.actor()
  assert(rules.carried(player, "potion") > 0)
  assert(player.memory.clicks > 0 and player.memory.casts == 0)
end)

reeve.test("the starvation report blames pickup for both skill slots", function(world)
  world:advance(100)
  local winners = {}
  for _, entry in ipairs(world:starvation()) do
    winners[entry.behavior] = entry.winner
  end
  assert(winners.klaunch == "pickup" and winners.launch == "pickup")
end)
