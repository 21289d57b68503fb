-- What the demo says of a skill out of range.
local reeve = require("reeve")
local lesson = require("reeve.lesson")

reeve.test("the walk starts in the tick of the click, and ends in a hit", function(world)
  world:advance(1)
  local player, monster = lesson.actor(), world.storage.monster
  local steps = player:explain().steps
  assert(steps[1].name == "launch" and steps[1].status == reeve.RUNNING)
  assert(steps[2].name == "move" and steps[2].type == "same_frame" and player.action == "walk")
  world:advance(25)
  assert(player:distance_to(monster) == 1 and monster.hp < monster.max_hp)
end)
