-- How an actor with `hp` and `max_hp` is doing. These are scored without entering Lua.
local reeve = require("reeve")

local HP = { 0, "max_hp" }

reeve.consideration({ name = "stock_healthy", input = "hp", range = HP })

reeve.consideration({
  name = "stock_hurt",
  input = "hp",
  range = HP,
  invert = true,
  curve = { type = "logistic", exponent = 12 },
})

reeve.consideration({
  name = "stock_dying",
  input = "hp",
  range = HP,
  curve = { type = "points", points = { { 0.1, 1 }, { 0.25, 0 } } },
})
