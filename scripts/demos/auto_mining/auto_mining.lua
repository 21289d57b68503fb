-- Teaching case: no input, with auto-play on and ore at hand.
local lesson = require("reeve.lesson")
local rules = require("reeve.demo_rules")

lesson.teach({
  introduction = [[
A player on auto-play stands beside ore and touches nothing.
Round 1 fails, so the afk controller runs and queues a mining intent, and mining wins round 2.
When the vein runs out, the controller finds nothing and the player goes idle.
]],
  ticks = 49,
  stage = function(world)
    world:set_block(1, 0, 0, "ore")
    return world:spawn("player", { x = 0, y = 0, z = 0, afk = true })
  end,
  conclusion = function(player)
    return ("The player carries %d ore."):format(rules.carried(player, "ore"))
  end,
})
