-- What the demo says of an instant skill.
local reeve = require("reeve")
local lesson = require("reeve.lesson")

reeve.test("klaunch wins, nobody else is asked, and the monster is hurt", function(world)
  world:advance(1)
  local decision = lesson.actor():explain()
  assert(decision.winner == "klaunch" and #decision.steps == 1, tostring(decision))
  assert(world.storage.monster.hp < world.storage.monster.max_hp)
  world:advance(15)
end)
