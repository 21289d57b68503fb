-- The set of mods/utility.lua, scored in plain Lua. Neither variant keeps more than the best score.
--   plain: each consideration is a table with a function for its curve, and a 0 ends its option.
--   tuned: each is one closure, and an option ends as soon as it cannot beat the best so far.
local variant = ...
local exp = math.exp

local INPUTS = { "food", "water", "energy", "hp", "threat", "gold", "company", "daylight" }

local curves = {}

function curves.linear(curve)
  local slope, x_shift, y_shift = curve.slope or 1, curve.x_shift or 0, curve.y_shift or 0
  return function(x)
    return slope * (x - x_shift) + y_shift
  end
end

function curves.binary(curve)
  local threshold, y_shift = 0.5 + (curve.x_shift or 0) - 1e-5, curve.y_shift or 0
  return function(x)
    return x >= threshold and 1 + y_shift or y_shift
  end
end

function curves.exponential(curve)
  local slope, x_shift, y_shift = curve.slope or 1, curve.x_shift or 0, curve.y_shift or 0
  local exponent = curve.exponent or 2
  return function(x)
    return slope * (x - x_shift) ^ exponent + y_shift
  end
end

function curves.logistic(curve)
  local slope, x_shift, y_shift = curve.slope or 1, curve.x_shift or 0, curve.y_shift or 0
  local exponent = curve.exponent or 10
  return function(x)
    return slope / (1 + exp(-exponent * (x - 0.5 - x_shift))) + y_shift
  end
end

function curves.points(curve)
  local points = curve.points
  return function(x)
    local left = points[1]
    for i = 2, #points do
      local right = points[i]
      if x < right[1] then
        return left[2] + (right[2] - left[2]) * (x - left[1]) / (right[1] - left[1])
      end
      left = right
    end
    return left[2]
  end
end

local function as_table(decl)
  local high = decl.range[2]
  return {
    input = decl.input,
    low = decl.range[1],
    high = type(high) == "number" and high,
    high_field = high,
    invert = decl.invert,
    curve = curves[decl.curve.type](decl.curve),
  }
end

local function as_closure(decl)
  local plain = as_table(decl)
  local input, low, high, high_field = plain.input, plain.low, plain.high, plain.high_field
  local invert, curve = plain.invert, plain.curve
  return function(actor)
    local x = (actor[input] - low) / ((high or actor[high_field]) - low)
    x = x < 0 and 0 or x > 1 and 1 or x
    local value = curve(invert and 1 - x or x)
    return value < 0 and 0 or value > 1 and 1 or value
  end
end

local declared, options = {}, {}
local reeve = { kind = function() end }

function reeve.consideration(decl)
  declared[decl.name] = (variant == "plain" and as_table or as_closure)(decl)
end

function reeve.utility(decl)
  options = decl.options
  for _, option in ipairs(options) do
    for i, name in ipairs(option.considerations) do
      option.considerations[i] = declared[name]
    end
  end
end

package.loaded.reeve = reeve
dofile("tests/bench/mods/utility.lua")

local function consider(consideration, actor)
  local low = consideration.low
  local high = consideration.high or actor[consideration.high_field]
  local x = (actor[consideration.input] - low) / (high - low)
  x = x < 0 and 0 or x > 1 and 1 or x
  local value = consideration.curve(consideration.invert and 1 - x or x)
  return value < 0 and 0 or value > 1 and 1 or value
end

local deciders = {}

function deciders.plain(actor)
  local chosen, best = nil, 0
  for i = 1, #options do
    local option = options[i]
    local considerations, product = option.considerations, 1
    for j = 1, #considerations do
      product = product * consider(considerations[j], actor)
      if product == 0 then
        break
      end
    end
    local score = product * option.weight
    if score > best then
      chosen, best = option.name, score
    end
  end
  actor.option, actor.score = chosen, best
end

function deciders.tuned(actor)
  local chosen, best = nil, 0
  for i = 1, #options do
    local option = options[i]
    local considerations, weight, product = option.considerations, option.weight, 1
    for j = 1, #considerations do
      product = product * considerations[j](actor)
      if product * weight <= best then
        break
      end
    end
    if product * weight > best then
      chosen, best = option.name, product * weight
    end
  end
  actor.option, actor.score = chosen, best
end

local actors = {}
local baseline = {}

function baseline.spawn(count)
  for i = 1, count do
    actors[i] = { max_hp = 100 }
  end
end

-- As input_at() in utility_bench.c.
function baseline.stir(tick)
  for i, actor in ipairs(actors) do
    for j, input in ipairs(INPUTS) do
      local phase = (i * 8 + j) * (i * 8 + j) * 7919 % 20011 + tick * (50 + 10 * j)
      actor[input] = math.abs(phase % 20000 - 10000) / 100
    end
  end
end

function baseline.advance(ticks)
  local decide = deciders[variant]
  for _ = 1, ticks do
    for i = 1, #actors do
      decide(actors[i])
    end
  end
end

function baseline.score_of(number)
  return actors[number].score
end

return baseline
