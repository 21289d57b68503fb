-- Draws each type of curve from the values that reeve.score gives. Every line that it prints is a
-- file's name, a tab, and a line of that file.
local reeve = require("reeve")

local LEFT, BOTTOM, SIDE, SAMPLES = 22, 132, 120, 120
local COLOURS = { "#0969da", "#bc4c00", "#1a7f37" }

-- The variants of each type, as their legends and fields.
local PICTURES = {
  binary = {
    { "defaults", {} },
    { "x_shift 0.25, y_shift 0.2", { x_shift = 0.25, y_shift = 0.2 } },
  },
  linear = {
    { "defaults", {} },
    { "slope 2, x_shift 0.4", { slope = 2, x_shift = 0.4 } },
    { "slope -0.5, y_shift 1", { slope = -0.5, y_shift = 1 } },
  },
  exponential = {
    { "defaults", {} },
    { "exponent 6", { exponent = 6 } },
    { "exponent 0.5", { exponent = 0.5 } },
  },
  logistic = {
    { "defaults", {} },
    { "exponent 3", { exponent = 3 } },
    { "exponent 30, x_shift 0.25", { exponent = 30, x_shift = 0.25 } },
  },
  points = {
    { "(0.2, 0), (0.4, 1), (0.8, 0.3)", { points = { { 0.2, 0 }, { 0.4, 1 }, { 0.8, 0.3 } } } },
  },
}

local function declare(type, variants)
  local options = {}
  for i, variant in ipairs(variants) do
    local name, curve = ("drawn %s %d"):format(type, i), variant[2]
    curve.type = type
    reeve.consideration({ name = name, input = "x", curve = curve })
    options[i] = { name = tostring(i), considerations = name }
  end
  reeve.utility({ name = type, options = options })
end

local function trace(type, variant)
  local points = {}
  for i = 0, SAMPLES do
    local value = reeve.score(type, { x = i / SAMPLES })[tostring(variant)]
    points[i + 1] = ("%.1f,%.1f"):format(LEFT + SIDE * i / SAMPLES, BOTTOM - SIDE * value)
  end
  return table.concat(points, " ")
end

local function draw(type, variants)
  local function line(format, ...)
    print(type .. ".svg", format:format(...))
  end
  local function text(x, y, colour, words)
    line('<text x="%d" y="%d" fill="%s">%s</text>', x, y, colour, words)
  end
  line('<svg xmlns="http://www.w3.org/2000/svg" width="320" height="152" viewBox="0 0 320 152"')
  line('  font-family="sans-serif" font-size="11">')
  line('<rect width="320" height="152" fill="#fff"/>')
  line(
    '<path d="M%d %dh%dv-%dh-%dz" fill="none" stroke="#d0d7de"/>',
    LEFT,
    BOTTOM,
    SIDE,
    SIDE,
    SIDE
  )
  text(LEFT - 12, BOTTOM + 13, "#57606a", "0")
  text(LEFT - 12, BOTTOM - SIDE + 4, "#57606a", "1")
  text(LEFT + SIDE - 3, BOTTOM + 13, "#57606a", "1")
  for i, variant in ipairs(variants) do
    line(
      '<polyline fill="none" stroke="%s" stroke-width="2" points="%s"/>',
      COLOURS[i],
      trace(type, i)
    )
    text(LEFT + SIDE + 12, BOTTOM - SIDE + 18 * i, COLOURS[i], variant[1])
  end
  line("</svg>")
end

for type, variants in pairs(PICTURES) do
  declare(type, variants)
  reeve.on("start", function()
    draw(type, variants)
  end)
end
