-- Slots 4 to 6: dig, corpse and mining.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

local CASES = {
  { intent = "dig", action = "dig", kind = "test_carcass", other = "test_corpse" },
  { intent = "corpse", action = "loot", kind = "test_corpse", other = "test_carcass" },
  { intent = "corpse", action = "loot", kind = "test_drop", other = "test_carcass" },
}

local function ask(intent, record)
  scene.player():intend(intent, record)
  reeve.world:advance(1)
end

for _, case in ipairs(CASES) do
  local function test(fact, body)
    reeve.test(("%s on a %s: %s"):format(case.intent, case.kind, fact), body)
  end

  test("it acts on an adjacent target", function()
    local target = scene.spawn(case.kind, 1, 1)
    ask(case.intent, { target = target })
    equal(scene.actions(case.action)[1].target, target)
  end)

  test("with no target it picks the nearest of its own sort", function()
    scene.spawn(case.other, 0, 0)
    scene.spawn(case.kind, 1, 1)
    local nearest = scene.spawn(case.kind, 0, 1)
    ask(case.intent)
    equal(scene.actions(case.action)[1].target, nearest)
  end)

  test("it finds one in the far corner of a diagonal cell", function()
    scene.spawn(case.kind, 1.99, 1.99, { y = 1.99 })
    ask(case.intent)
    equal(#scene.actions(case.action), 1)
  end)

  test("it refuses a target two cells away", function()
    ask(case.intent, { target = scene.spawn(case.kind, 2, 0) })
    equal(scene.dropped(), case.intent .. ": out of reach")
  end)

  test("it does not pick one two cells away", function()
    scene.spawn(case.kind, 2, 0)
    ask(case.intent)
    equal(scene.dropped(), case.intent .. ": nothing in reach")
  end)
end

for _, intent in ipairs({ "dig", "corpse" }) do
  reeve.test(intent .. " refuses a target with hit points", function()
    ask(intent, { target = scene.monster(1, 0) })
    equal(scene.dropped(), intent .. ": target is alive")
  end)

  reeve.test(intent .. " accepts a dead target of any kind", function()
    ask(intent, { target = scene.monster(1, 0, { hp = 0 }) })
    equal(#scene.actions(), 1)
  end)
end

local function mined_cell()
  return scene.position(scene.actions("mine")[1])
end

reeve.test("mining takes the given cell", function(world)
  world:fill(1, 0, -1, 1, 1, 1, "ore")
  ask("mining", { x = 1.5, y = 1.5, z = -0.5 })
  equal(mined_cell(), "1 1 -1")
end)

reeve.test("mining finds the height of a cell given without one", function(world)
  world:set_block(1, 0, 0, "ore")
  world:set_block(-1, 1, 0, "ore")
  ask("mining", { x = -1, z = 0 })
  equal(mined_cell(), "-1 1 0")
end)

reeve.test("mining with no position takes any neighbouring ore", function(world)
  world:set_block(-1, -1, 1, "ore")
  ask("mining")
  equal(mined_cell(), "-1 -1 1")
end)

reeve.test("mining looks at neighbouring cells only", function(world)
  world:set_block(2, 0, 0, "ore")
  world:set_block(0, 2, 0, "ore")
  ask("mining")
  equal(scene.dropped(), "mining: no ore in reach")
end)

reeve.test("mining does not swap the given cell for another", function(world)
  world:set_block(1, 0, 0, "ore")
  ask("mining", { x = -1, y = 0, z = 0 })
  equal(scene.dropped(), "mining: no ore there")
end)

reeve.test("gathering applies no effect of its own", function(world)
  local drop = scene.spawn("test_drop", 0, 1)
  world:set_block(1, 0, 0, "ore")
  local hero = scene.player()
  hero:intend("corpse")
  hero:intend("mining")
  world:advance(40)
  equal(#scene.events("action_done"), 2)
  assert(drop:is_valid() and world:block(1, 0, 0) == "ore")
end)
