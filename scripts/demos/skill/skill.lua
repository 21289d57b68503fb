-- Teaching case: an instant skill with a target in reach.
local reeve = require("reeve")
local lesson = require("reeve.lesson")
require("reeve.demo_rules")

lesson.teach({
  introduction = [[
A player presses the fireball key with a monster in reach.
klaunch is slot 1 and answers Success, so nobody below it is asked.
]],
  ticks = 10,
  stage = function(world)
    local player = world:spawn("player", { x = 0, y = 0, z = 0 })
    world.storage.monster = world:spawn("practice_monster", { x = 5, y = 0, z = 0 })
    player:intend("klaunch", { label = "fireball", target = world.storage.monster })
    return player
  end,
  conclusion = function()
    local monster = reeve.world.storage.monster
    return ("The monster has %d of %d hit points left."):format(monster.hp, monster.max_hp)
  end,
})
