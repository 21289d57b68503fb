-- The general stock considerations, each at the points that define it.
local reeve = require("reeve")
local scene = require("scene")

local function own_hp(hp)
  return scene.player({ hp = hp })
end

local function target_hp(hp)
  return scene.player({ memory = { target = scene.spawn("player", 1, 0, { hp = hp }) } })
end

local function target_distance(cells)
  return scene.player({ memory = { target = scene.spawn("statue", cells, 0) } })
end

local CASES = {
  stock_healthy = { own_hp, { 0, 0 }, { 30, 0.3 }, { 150, 1 } },
  stock_hurt = { own_hp, { 100, 0.0025 }, { 50, 0.5 }, { 25, 0.9526 } },
  stock_dying = { own_hp, { 25, 0 }, { 16, 0.6 }, { 10, 1 } },
  stock_target_healthy = { target_hp, { 0, 0 }, { 30, 0.3 } },
  stock_target_hurt = { target_hp, { 100, 0 }, { 30, 0.7 } },
  stock_target_alive = { target_hp, { 0, 0 }, { 1, 1 } },
  stock_target_near = { target_distance, { 0, 1 }, { 8, 0.55 }, { 99, 0.1 } },
  stock_target_adjacent = { target_distance, { 0, 1 }, { 1, 1 }, { 2, 0 } },
}

local function remembered_target(actor)
  return { actor.memory.target or actor }
end

for name, case in pairs(CASES) do
  reeve.utility({
    name = name,
    options = { { name = "only", considerations = name, targets = remembered_target } },
  })
  reeve.test(name .. " has its curve", function()
    for index = 2, #case do
      local input, expected = case[index][1], case[index][2]
      local score = reeve.score(name, case[1](input)).only
      assert(math.abs(score - expected) < 1e-4, ("%g at %g"):format(score, input))
    end
  end)
end

reeve.test("a target without hit points is alive and well", function()
  local actor = target_distance(1)
  scene.equal(reeve.score("stock_target_alive", actor).only, 1)
  scene.equal(reeve.score("stock_target_healthy", actor).only, 1)
end)
