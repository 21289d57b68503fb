-- Teaching case: a skill with no target.
local reeve = require("reeve")
local lesson = require("reeve.lesson")

reeve.on("intent_dropped", function(e)
  e.actor.memory.told = e.reason
end)

lesson.teach({
  introduction = [[
A player presses the fireball key with nothing selected.
klaunch drops the intent and answers Failure. No other slot has an intent, so none is asked.
]],
  ticks = 2,
  stage = function(world)
    local player = world:spawn("player", { x = 0, y = 0, z = 0 })
    player:intend("klaunch", { label = "fireball" })
    return player
  end,
  conclusion = function(player)
    return ("The client can be told why, from intent_dropped: %s."):format(
      tostring(player.memory.told)
    )
  end,
})
