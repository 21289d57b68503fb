-- Eight options of four considerations, no two of them alike, with every built-in curve.
-- baselines/utility.lua runs this file too, and scores the same declarations in plain Lua.
local reeve = require("reeve")

local OPTIONS = { "eat", "drink", "sleep", "fight", "flee", "trade", "chat", "work" }
local INPUTS = { "food", "water", "energy", "hp", "threat", "gold", "company", "daylight" }

local function curve_for(number)
  local shift = number / 400
  local curves = {
    { type = "linear", slope = 0.8, y_shift = 0.1 + shift },
    { type = "logistic", exponent = 8, x_shift = -shift },
    { type = "exponential", slope = 0.7, y_shift = 0.2 + shift },
    { type = "binary", x_shift = shift - 0.35 },
    { type = "points", points = { { 0, 0.2 }, { 0.4 + shift, 0.9 }, { 1, 0.6 } } },
  }
  return curves[number % #curves + 1]
end

local options = {}
for i, option in ipairs(OPTIONS) do
  local names = {}
  for j = 1, 4 do
    local number = 4 * (i - 1) + j
    local input = INPUTS[(i + 3 * j) % #INPUTS + 1]
    names[j] = option .. "_" .. input
    reeve.consideration({
      name = names[j],
      input = input,
      range = input == "hp" and { 0, "max_hp" } or { i, 100 - j },
      invert = number % 3 == 0,
      curve = curve_for(number),
    })
  end
  options[i] = { name = option, weight = 1 - i / 50, considerations = names }
end

reeve.utility({ name = "day", options = options })

local attrs = { max_hp = 100 }
for _, input in ipairs(INPUTS) do
  attrs[input] = 0
end
reeve.kind({ name = "scored", utility = "day", attrs = attrs })
