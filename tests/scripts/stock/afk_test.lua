-- The auto-controller. No rules are loaded, so nothing is ever used up.
local reeve = require("reeve")
local avoid = require("reeve.avoid")
local scene = require("scene")

local equal = scene.equal

reeve.skill({ name = "heal", range = 8 })
reeve.kind({ name = "borrower", selector = "player", attrs = { afk = true, stall = false } })

local function auto_player(fields)
  fields = fields or {}
  fields.afk = true
  return scene.player(fields)
end

local function spawner(kind)
  return function(x, z)
    scene.spawn(kind, x, z)
  end
end

local function place_ore(x, z)
  reeve.world:set_block(x, 0, z, "ore")
end

local THINGS = {
  { name = "a monster", place = spawner("dummy"), setting = "afk_fight", action = "cast" },
  { name = "a carcass", place = spawner("test_carcass"), setting = "afk_dig", action = "dig" },
  { name = "a corpse", place = spawner("test_corpse"), setting = "afk_loot", action = "loot" },
  { name = "a drop", place = spawner("test_drop"), setting = "afk_loot", action = "loot" },
  { name = "a vein", place = place_ore, setting = "afk_mine", action = "mine" },
}

local function first_deed()
  for _, action in ipairs(scene.actions()) do
    if action.action ~= "walk" and action.action ~= "windup" then
      return action
    end
  end
  return {}
end

for _, thing in ipairs(THINGS) do
  reeve.test("it goes for " .. thing.name .. " by default", function(world)
    thing.place(11, 0)
    auto_player()
    world:advance(60)
    equal(first_deed().action, thing.action)
  end)

  reeve.test(thing.setting .. " off leaves " .. thing.name .. " alone", function(world)
    thing.place(1, 0)
    auto_player({ [thing.setting] = false })
    world:advance(60)
    equal(scene.timeline(), "")
  end)

  reeve.test("it leaves " .. thing.name .. " beyond afk_radius alone", function(world)
    thing.place(5, 0)
    auto_player({ afk_radius = 4.5 })
    world:advance(60)
    equal(scene.timeline(), "")
  end)

  reeve.test("it picks " .. thing.name .. " when that is the nearest", function(world)
    for _, other in ipairs(THINGS) do
      other.place(other == thing and 3 or -4, 0)
    end
    auto_player()
    world:advance(30)
    equal(first_deed().action, thing.action)
  end)

  reeve.test("it moves on from " .. thing.name .. " that is never used up", function(world)
    thing.place(1, 0)
    local far = scene.spawn("test_drop", -9, 0)
    auto_player()
    world:advance(420)
    local loots = scene.actions("loot")
    local reached = false
    for _, loot in ipairs(loots) do
      reached = reached or loot.target == far
    end
    assert(reached and #loots < 10, scene.timeline())
  end)
end

reeve.test("it runs only while afk is true", function(world)
  place_ore(1, 0)
  local hero = scene.player()
  world:advance(20)
  hero.afk = true
  world:advance(1)
  equal(scene.timeline(), "mine 21")
end)

reeve.test("it only queues, and a behaviour acts in round 2", function(world)
  place_ore(1, 0)
  local hero = auto_player()
  world:advance(1)
  equal(scene.steps(hero), "afk success, mining success")
  equal(hero:explain().winner, "mining")
end)

reeve.test("it casts the best skill that is ready, and none without afk_priority", function(world)
  scene.monster(1, 0)
  auto_player()
  world:advance(30)
  local casts = scene.actions("cast")
  equal(casts[1].label .. " " .. casts[2].label .. " " .. casts[3].label, "fireball strike strike")
  equal(scene.dropped(), "")
end)

reeve.test("with no skill ready it waits by the monster", function(world)
  scene.monster(1, 0)
  place_ore(-5, 0)
  local hero = auto_player()
  hero:cooldown("fireball", 100)
  hero:cooldown("strike", 15)
  world:advance(25)
  equal(scene.timeline(), "windup 21, cast 23")
end)

reeve.test("it keeps fighting a monster for as long as that is being hurt", function(world)
  local monster = scene.monster(1, 0, { hp = 1000 })
  local hero = auto_player()
  for _ = 1, 60 do
    world:advance(10)
    monster.hp = monster.hp - 1
    assert(hero.action, "stopped in tick " .. world:now())
  end
end)

reeve.test("it ignores dead monsters and other players", function(world)
  scene.monster(1, 0, { hp = 0 })
  scene.spawn("player", 0, 1)
  auto_player()
  world:advance(30)
  equal(scene.timeline() .. scene.dropped(), "")
end)

reeve.test("it does nothing for a dead player", function(world)
  place_ore(1, 0)
  auto_player({ hp = 0 })
  world:advance(30)
  equal(scene.timeline(), "")
end)

reeve.test("it skips a target that it could not reach, for the next nearest", function(world)
  scene.spawn("test_drop", 4, 0)
  scene.wall_in(4, 0)
  place_ore(-7, 0)
  auto_player()
  world:advance(60)
  equal(first_deed().action, "mine")
  equal(#scene.events("intent_dropped"), 1)
end)

reeve.test("it skips a monster that it could not reach", function(world)
  scene.monster(4, 0)
  scene.wall_in(4, 0)
  local other = scene.monster(-7, 0)
  auto_player():cooldown("fireball", 100)
  world:advance(60)
  equal(first_deed().target, other)
end)

reeve.test("it tries an unreachable vein again after a while", function(world)
  place_ore(4, 0)
  scene.wall_in(4, 0)
  auto_player()
  world:advance(5)
  world:fill(3, 0, -1, 3, 2, 1, "air")
  world:advance(avoid.TICKS - 10)
  equal(scene.timeline(), "")
  world:advance(40)
  equal(first_deed().action, "mine")
end)

reeve.test("it does not loot again what a host removes when the looting ends", function(world)
  local drop = scene.spawn("test_drop", 1, 0)
  auto_player()
  world:advance(7)
  equal(#scene.events("action_done", "loot"), 1)
  drop:despawn()
  world:advance(20)
  equal(scene.timeline(), "loot 1")
end)

reeve.test("having found nothing, it looks again after 10 ticks", function(world)
  auto_player()
  world:advance(1)
  place_ore(1, 0)
  world:advance(15)
  equal(scene.timeline(), "mine 11")
end)

reeve.test("a player's click stops an automatic walk", function(world)
  place_ore(9, 0)
  local hero = auto_player()
  world:advance(2)
  hero:intend("move", { x = 1, z = 3 })
  world:advance(15)
  equal(scene.position(hero), "1 0 3")
end)

reeve.test("a player's click discards an automatic skill and its approach", function(world)
  scene.monster(14, 0)
  local hero = auto_player()
  world:advance(2)
  hero:intend("turn", { value = 0 })
  assert(not hero:intent("launch") and not hero:intent("move"))
end)

reeve.test("a kind without the settings can borrow the selector", function(world)
  place_ore(3, 0)
  scene.spawn("borrower", 0, 0)
  world:advance(10)
  equal(scene.timeline(), "walk 1, walk 5, mine 9")
end)
