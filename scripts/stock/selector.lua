-- The order in which a player's behaviours are asked.
local reeve = require("reeve")

reeve.selector({
  name = "player",
  guards = {
    { attr = "stall", drop_input = true },
    { completed = "dash_waiting" },
    { completed = "dash_fail" },
  },
  slots = { "klaunch", "turn", "move", "dig", "corpse", "mining", "launch" },
  same_frame = { { after = "launch", needs = { "move", "launch" }, run = "move" } },
  auto = "afk",
  combat = 3,
})
