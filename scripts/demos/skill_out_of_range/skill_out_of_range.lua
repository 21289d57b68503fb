-- Teaching case: a skill whose target is out of range.
local reeve = require("reeve")
local lesson = require("reeve.lesson")
require("reeve.demo_rules")

lesson.teach({
  introduction = [[
A player clicks strike, which reaches 1 cell, on a monster 4 cells away.
launch queues a move and answers Running, and the same-frame rule asks move at once, so the walk
starts in the tick of the click. On arrival move fails, and launch winds up and casts.
]],
  ticks = 22,
  stage = function(world)
    local player = world:spawn("player", { x = 0, y = 0, z = 0 })
    world.storage.monster = world:spawn("practice_monster", { x = 4, y = 0, z = 0 })
    player:intend("launch", { label = "strike", target = world.storage.monster })
    return player
  end,
  conclusion = function(player)
    local text = "The player stands at x = %d, and the monster has %d hit points left."
    return text:format(player.x, reeve.world.storage.monster.hp)
  end,
})
