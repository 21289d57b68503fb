-- What the demo says of a skill with no target.
local reeve = require("reeve")
local lesson = require("reeve.lesson")

reeve.test("klaunch alone is asked, fails, and reports why", function(world)
  world:advance(1)
  local player = lesson.actor()
  local decision = player:explain()
  assert(decision.winner == nil and #decision.steps == 1, tostring(decision))
  assert(player.action == nil and player.memory.told == "no target")
  world:advance(5)
end)
