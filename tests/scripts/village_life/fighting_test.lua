-- Golems and raiders.
local reeve = require("reeve")
local town = require("town")

local equal = town.equal

local function is_hit(victim)
  for _, cast in ipairs(town.seen("cast")) do
    if cast.target == victim then
      return true
    end
  end
  return false
end

local function guarded_village()
  local village = town.found(1)
  town.settle(village, "resident")
  return village, town.settle(village, "iron_golem")
end

reeve.test("a golem attacks a monster, and patrols again once it is dead", function(world)
  local _, golem = guarded_village()
  world:advance(20)
  local monster = world:spawn("dummy", { x = 10, y = 0, z = -5 })
  world:advance(70)
  assert(is_hit(monster))
  monster.hp = 0
  world:advance(30)
  equal(golem.behavior, "villager_wander")
end)

reeve.test("a golem at peace patrols within the bounds, and harms no player", function(world)
  local village, golem = guarded_village()
  world:spawn("player", { x = 1, y = 0, z = -1 })
  for _ = 1, 500 do
    world:advance(10)
    assert(town.holds(village, golem))
  end
  assert(#town.seen("walk") > 50 and #town.seen("cast") == 0)
end)

reeve.test("a golem goes further for a monster during a raid", function(world)
  local village = guarded_village()
  local monster = world:spawn("dummy", { x = 30, y = 0, z = -20 })
  world:advance(200)
  assert(not is_hit(monster))
  village:start_raid()
  world:advance(250)
  assert(is_hit(monster))
end)

local IS_PREY = { resident = true, iron_golem = true, player = true, cat = false }

for _, kind in ipairs({ "pillager", "vindicator", "ravager", "witch", "evoker" }) do
  for prey, is_attacked in pairs(IS_PREY) do
    reeve.test(("a %s attacks a %s: %s"):format(kind, prey, tostring(is_attacked)), function(world)
      world:spawn(kind, { x = 10, y = 0, z = 0 })
      local victim = world:spawn(prey)
      world:advance(100)
      equal(is_hit(victim), is_attacked)
    end)
  end
end

reeve.test("a raider does not search for a path to each of a walled-in crowd", function(world)
  world:fill(-2, 0, -2, 2, 3, 2, "stone")
  world:fill(0, 0, 0, 0, 3, 0, "air")
  for _ = 1, 20 do
    world:spawn("resident")
  end
  world:spawn("vindicator", { x = 8, y = 0, z = 0 })
  world:advance(400)
  local failures = #town.seen("intent_dropped")
  assert(failures >= 1 and failures <= 4, failures .. " failures")
end)
