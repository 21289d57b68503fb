-- What one consideration makes of its input. The values are worked out from the formulas.
local probe = require("probe")
local reeve = require("reeve")

local count = 0

---Declares a consideration, by default of the field `v`, and returns what scores a context by it.
local function scorer(consideration)
  count = count + 1
  local name = "c" .. count
  consideration.name, consideration.input = name, consideration.input or "v"
  reeve.consideration(consideration)
  reeve.utility({ name = name, options = { { name = "only", considerations = name } } })
  return function(context)
    return reeve.score(name, context).only
  end
end

---Each of `...` is an input and its value.
local function maps(fact, consideration, ...)
  local score, cases = scorer(consideration), { ... }
  reeve.test(fact, function()
    for _, case in ipairs(cases) do
      probe.near(score({ v = case[1] }), case[2])
    end
  end)
end

local function curve(fact, shape, ...)
  maps(fact, { curve = shape }, ...)
end

maps("without a curve the value is the input", {}, { 0, 0 }, { 0.3, 0.3 }, { 1, 1 })
maps("true is 1 and false is 0", {}, { true, 1 }, { false, 0 })
maps("an input is clamped", {}, { -2, 0 }, { 7, 1 }, { math.huge, 1 }, { -math.huge, 0 })
maps("a range is mapped onto 0..1", { range = { -10, 30 } }, { -20, 0 }, { 0, 0.25 }, { 31, 1 })
maps("invert follows the range", { range = { 0, 4 }, invert = true }, { 1, 0.75 }, { 9, 0 })
maps(
  "invert precedes the curve",
  { invert = true, curve = { type = "exponential" } },
  { 0.2, 0.64 }
)
maps("clamping precedes the curve", { curve = { slope = 0.25 } }, { 2, 0.25 })

curve("linear: defaults", { type = "linear" }, { 0.4, 0.4 })
curve("linear: slope", { type = "linear", slope = 2 }, { 0.2, 0.4 }, { 0.6, 1 })
curve("linear: x_shift", { type = "linear", slope = 2, x_shift = 0.25 }, { 0.1, 0 }, { 0.5, 0.5 })
curve("linear: y_shift", { type = "linear", slope = -0.5, y_shift = 0.9 }, { 0, 0.9 }, { 1, 0.4 })

curve("binary: on from a half", { type = "binary" }, { 0.49, 0 }, { 0.5, 1 }, { 1, 1 })
curve("binary: within 1e-5 is on", { type = "binary" }, { 0.499991, 1 }, { 0.499989, 0 })
curve("binary: x_shift", { type = "binary", x_shift = 0.25 }, { 0.74, 0 }, { 0.75, 1 })
curve("binary: the threshold is at most 1", { type = "binary", x_shift = 3 }, { 0.99, 0 }, { 1, 1 })
curve("binary: the threshold is at least 0", { type = "binary", x_shift = -3 }, { 0, 1 })
curve("binary: y_shift up", { type = "binary", y_shift = 0.2 }, { 0, 0.2 }, { 1, 1 })
curve("binary: y_shift down", { type = "binary", y_shift = -0.2 }, { 0, 0 }, { 1, 0.8 })

local function exponential(fact, shape, ...)
  shape.type = "exponential"
  curve("exponential: " .. fact, shape, ...)
end

exponential("squares by default", {}, { 0, 0 }, { 0.3, 0.09 }, { 1, 1 })
exponential("exponent", { exponent = 3 }, { 0.5, 0.125 })
exponential("a root", { exponent = 0.5 }, { 0.25, 0.5 })
exponential("slope", { slope = 3 }, { 0.5, 0.75 }, { 0.6, 1 })
exponential("x_shift, on both sides", { x_shift = 0.5 }, { 0.1, 0.16 }, { 0.8, 0.09 })
exponential("y_shift", { slope = -1, y_shift = 1 }, { 0.5, 0.75 })
exponential(
  "an odd power keeps its sign",
  { exponent = 3, x_shift = 0.5, y_shift = 0.5 },
  { 0, 0.375 }
)
exponential(
  "a root is level up to its shift",
  { exponent = 0.5, x_shift = 0.5, y_shift = 0.1 },
  { 0.2, 0.1 },
  { 0.75, 0.6 }
)
exponential("a pole is clamped", { exponent = -1, slope = 0.1 }, { 0, 1 }, { 0.5, 0.2 })

local function logistic(fact, shape, ...)
  shape.type = "logistic"
  curve("logistic: " .. fact, shape, ...)
end

logistic("defaults", {}, { 0, 0.0066929 }, { 0.5, 0.5 }, { 0.6, 0.7310586 })
logistic("exponent", { exponent = 4 }, { 1, 0.8807971 })
logistic("a negative exponent falls", { exponent = -4 }, { 1, 0.1192029 })
logistic("slope", { slope = 0.5 }, { 0.6, 0.3655293 })
logistic("x_shift", { x_shift = 0.2 }, { 0.7, 0.5 }, { 0.6, 0.2689414 })
logistic("y_shift", { y_shift = 0.25 }, { 0.5, 0.75 }, { 1, 1 })
logistic("a huge exponent is a step", { exponent = 1e9 }, { 0.4, 0 }, { 0.6, 1 })

local peak = { type = "points", points = { { 0.2, 0.1 }, { 0.4, 0.9 }, { 0.8, 0.5 } } }
curve("points: passes through each", peak, { 0.2, 0.1 }, { 0.4, 0.9 }, { 0.8, 0.5 })
curve("points: straight between them", peak, { 0.25, 0.3 }, { 0.7, 0.6 })
curve("points: level beyond the ends", peak, { 0, 0.1 }, { 1, 0.5 })
curve(
  "points: one is a constant",
  { type = "points", points = { { 0.5, 0.3 } } },
  { 0, 0.3 },
  { 1, 0.3 }
)
curve(
  "points: clamped",
  { type = "points", points = { { 0, -1 }, { 1, 2 } } },
  { 0.2, 0 },
  { 0.5, 0.5 },
  { 0.9, 1 }
)

maps("a function curve gets the mapped and inverted input", {
  range = { 0, 10 },
  invert = true,
  curve = function(x)
    return x / 2
  end,
}, { 2, 0.4 })

curve("a function curve is clamped", function(x)
  return 4 * x - 2
end, { 0, 0 }, { 0.6, 0.4 }, { 1, 1 })

maps("a function input may give a boolean", {
  input = function(context)
    return context.v > 5
  end,
}, { 6, 1 }, { 5, 0 })

reeve.kind({ name = "thing", attrs = { v = 0, least = 10, most = 50, lit = true } })

local between_fields = scorer({ range = { "least", "most" } })

reeve.test("a range's ends may be fields of a table", function()
  probe.near(between_fields({ v = 3, least = 2, most = 6 }), 0.25)
end)

reeve.test("a range's ends may be attributes, as they are now", function(world)
  local thing = world:spawn("thing", { v = 20 })
  probe.near(between_fields(thing), 0.25)
  thing.most = 30
  probe.near(between_fields(thing), 0.5)
end)

local lit = scorer({ input = "lit" })

reeve.test("a boolean attribute is 1 or 0", function(world)
  probe.same(lit(world:spawn("thing")), 1)
  probe.same(lit(world:spawn("thing", { lit = false })), 0)
end)

for field, value in pairs({ x = 0.1, y = 0.2, z = 0.3, facing = 0.4 }) do
  local score = scorer({ input = field, range = { 0, 10 } })
  reeve.test("an actor's " .. field .. " is an input", function(world)
    probe.near(score(world:spawn("thing", { x = 1, y = 2, z = 3, facing = 4 })), value)
  end)
end
