-- Births, childhood and the ban.
local reeve = require("reeve")
local town = require("town")

local equal = town.equal

local function couple(beds, kind, second)
  local village = town.found(beds)
  return village,
    town.settle(village, kind or "parent"),
    town.settle(village, kind or "parent", second)
end

local function is_banned(village)
  return village:explain().text:find("banned for") ~= nil
end

reeve.test("two adults with 12 food each have a child, and use the food up", function(world)
  local village, first, second = couple(4, "parent", { food = 13 })
  world:advance(1300)
  local child = town.seen("villager_born")[1].actor
  assert(child.child and child.kind == "parent" and child.village == village)
  equal(village:count("villagers"), 3)
  equal(first.food .. " " .. second.food, "0 1")
end)

for fact, case in pairs({
  ["11 food"] = { 3, "parent", { food = 11 } },
  ["a child as a parent"] = { 3, "parent", { child = true } },
  ["no spare bed"] = { 2 },
  ["a kind without attributes"] = { 3, "resident" },
}) do
  reeve.test("there is no birth with " .. fact, function(world)
    local village = couple(unpack(case))
    world:advance(1300)
    equal(village:count("villagers"), 2)
  end)
end

reeve.test("a village left alone fills its beds", function(world)
  local village = couple(5, "villager")
  world:fill(0, 0, -5, 1, 0, -5, "composter")
  world:advance(12000)
  equal(village:count("villagers"), 5)
end)

reeve.test("a child grows up in 24,000 ticks", function(world)
  couple(3)
  world:advance(700)
  local birth = town.seen("villager_born")[1]
  town.advance_to(birth.tick + 23999)
  assert(birth.actor.child)
  world:advance(1)
  assert(not birth.actor.child)
end)

reeve.test("a child that was spawned as one grows up too", function(world)
  local child = world:spawn("villager", { child = true })
  world:advance(24001)
  assert(not child.child)
end)

reeve.test("one child in ten is a nitwit", function(world)
  local _, first, second = couple(3)
  local nitwits = 0
  for birth = 1, 400 do
    first.food, second.food = 12, 12
    world:advance(600)
    local child = town.seen("villager_born")[birth].actor
    nitwits = nitwits + (child.nitwit and 1 or 0)
    child:despawn()
  end
  assert(math.abs(nitwits - 40) <= 18, nitwits .. " nitwits")
end)

local KILLINGS = {
  ["setting hp to 0"] = function(victim)
    victim.hp = 0
  end,
  ["a despawn"] = function(victim)
    victim:despawn()
  end,
  ["both"] = function(victim)
    victim.hp = 0
    victim:despawn()
  end,
}

for way, kill in pairs(KILLINGS) do
  reeve.test("a monster's killing by " .. way .. " bans breeding for 3,600 ticks", function(world)
    local village = couple(5)
    world:spawn("dummy", { x = 1, y = 0, z = -2 })
    kill(town.settle(village, "villager"))
    world:advance(3590)
    equal(#town.seen("villager_born"), 0)
    world:advance(620)
    equal(#town.seen("villager_born"), 1)
  end)

  reeve.test("a death by " .. way .. " with no monster near bans nothing", function(world)
    local village = couple(5)
    kill(town.settle(village, "villager"))
    world:advance(2)
    assert(not is_banned(village))
  end)
end

for kind, bans in pairs({ resident = true, iron_golem = false, cat = false }) do
  reeve.test(("the killing of a %s bans breeding: %s"):format(kind, tostring(bans)), function(world)
    local village = couple(5)
    world:spawn("dummy", { x = 1, y = 0, z = -2 })
    town.settle(village, kind):despawn()
    world:advance(2)
    equal(is_banned(village), bans)
  end)
end

reeve.on("spawn", function(e)
  if reeve.world.storage.despawns_newcomers and reeve.world:now() > 100 then
    e.actor:despawn()
  end
end)

reeve.test("a child that a handler despawns leaves the village as it was", function(world)
  local village = couple(3)
  world.storage.despawns_newcomers = true
  world:advance(25000)
  equal(#town.seen("villager_born"), 1)
  equal(#village:dwellers(), 2)
end)

reeve.kind({
  name = "hosted_parent",
  dweller = "villager",
  attrs = { food = { default = 12, host = true } },
})

reeve.test("parents of a kind that cannot be a child have a stock villager", function(world)
  couple(3, "hosted_parent")
  world:advance(700)
  equal(town.seen("villager_born")[1].actor.kind, "villager")
end)
