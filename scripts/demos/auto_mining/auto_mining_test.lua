-- What the demo says of auto-mining.
local reeve = require("reeve")
local lesson = require("reeve.lesson")
local rules = require("reeve.demo_rules")

reeve.test("the controller queues, and mining wins round 2", function(world)
  world:advance(1)
  local steps = lesson.actor():explain().steps
  assert(steps[1].name == "afk" and steps[1].type == "auto")
  assert(steps[2].name == "mining" and steps[2].round == 2 and steps[2].status == reeve.SUCCESS)
end)

reeve.test("the vein runs out, and the player goes idle", function(world)
  world:advance(49)
  local player = lesson.actor()
  assert(player:explain().idle and rules.carried(player, "ore") == rules.ORE_PER_VEIN)
  world:advance(5)
end)
