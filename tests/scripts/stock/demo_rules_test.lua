-- The effects that the demos apply.
local reeve = require("reeve")
local rules = require("reeve.demo_rules")
local scene = require("scene")

local equal = scene.equal

local function use(label, target)
  local hero = scene.player()
  hero:intend("klaunch", { label = label, target = target })
  reeve.world:advance(1)
  return hero
end

for _, skill in ipairs({ "strike", "fireball", "dash" }) do
  reeve.test(skill .. " does its damage once", function(world)
    local monster = scene.monster(1, 0)
    use(skill, monster)
    world:advance(20)
    equal(monster.hp, monster.max_hp - rules.DAMAGE[skill])
  end)
end

reeve.test("a failed dash does no damage", function(world)
  world:fill(2, 0, 0, 2, 1, 0, "stone")
  local monster = scene.monster(4, 0)
  equal(use("dash", monster).action, "dash_fail")
  equal(monster.hp, monster.max_hp)
end)

reeve.test("a target without hp survives", function()
  local statue = scene.spawn("statue", 1, 0)
  assert(use("strike", statue).action == "cast" and statue:is_valid())
end)

reeve.test("a monster killed by two at once leaves one carcass and one drop", function(world)
  local monster = scene.monster(1, 0, { hp = 1 })
  scene.player():intend("klaunch", { label = "strike", target = monster })
  use("strike", monster)
  assert(not monster:is_valid() and #world:actors("carcass") == 1 and #world:actors("drop") == 1)
end)

reeve.test("a killed player gets up again", function()
  local victim = scene.spawn("player", 1, 0, { hp = 1 })
  use("strike", victim)
  equal(victim.hp, victim.max_hp)
end)

reeve.test("auto-play turns a monster into meat, gold and a potion", function(world)
  scene.monster(5, 0)
  local hero = scene.player({ afk = true })
  world:advance(150)
  for _, item in ipairs({ "meat", "gold", "potion" }) do
    equal(rules.carried(hero, item), 1)
  end
  equal(#world:actors(), 1)
  equal(#scene.actions("dig") + #scene.actions("loot"), 3)
end)

reeve.test("of two who loot one drop, one gets it", function(world)
  rules.leave("drop", { x = 1, y = 0, z = 0 })
  local first, second = scene.player(), scene.player()
  first:intend("corpse")
  second:intend("corpse")
  world:advance(20)
  equal(rules.carried(first, "potion") + rules.carried(second, "potion"), 1)
end)

reeve.test("remains rot", function(world)
  local corpse = rules.leave("corpse", { x = 0, y = 0, z = 0 })
  world:advance(rules.ROT_TICKS - 1)
  assert(corpse:is_valid())
  world:advance(1)
  assert(not corpse:is_valid())
end)

local function mine_out(world)
  world:set_block(1, 0, 0, "ore")
  local hero = scene.player({ afk = true })
  world:advance(100)
  hero.afk = false
  return hero
end

reeve.test("a vein runs out, and grows back", function(world)
  equal(rules.carried(mine_out(world), "ore"), rules.ORE_PER_VEIN)
  equal(world:block(1, 0, 0), "air")
  world:advance(rules.REGROW_TICKS)
  equal(world:block(1, 0, 0), "ore")
end)

reeve.test("a vein does not grow back around someone", function(world)
  local hero = mine_out(world)
  hero:teleport(1.9, 0, 0.9)
  world:advance(rules.REGROW_TICKS)
  equal(world:block(1, 0, 0), "air")
  hero:teleport(0, 0, 0)
  world:advance(reeve.seconds(1))
  equal(world:block(1, 0, 0), "ore")
end)
