-- The stock kinds of actor.
local reeve = require("reeve")

reeve.kind({
  name = "player",
  tags = { "player" },
  selector = "player",
  attrs = {
    hp = { default = 100, min = 0 },
    max_hp = 100,
    stall = false,
    step_ticks = { default = 4, min = 1, max = 1200 },
    afk = false,
    afk_fight = true,
    afk_dig = true,
    afk_loot = true,
    afk_mine = true,
    afk_radius = { default = 16, min = 1, max = 64 },
  },
})

reeve.kind({
  name = "monster",
  tags = { "monster" },
  selector = "monster",
  utility = "monster",
  attrs = {
    hp = { default = 30, min = 0 },
    max_hp = { default = 30, min = 1 },
    step_ticks = { default = 4, min = 1, max = 1200 },
    sight = { default = 12, min = 0, max = 1024 },
    partner_radius = { default = 32, min = 0, max = 1024 },
    alert = false,
  },
})
