-- The villager's day, and what takes it off its schedule.
local reeve = require("reeve")
local town = require("town")

local equal = town.equal

local function villager_with(fields, job)
  local villager = town.settle(town.found(1), "villager", fields)
  town.give(villager, "bed", 0, 0, 0)
  town.give(villager, "bell", -8, 0, 0)
  if job then
    town.give(villager, job, 8, 0, -8)
  end
  return villager
end

-- Each period is checked just after it begins and just before it ends.
local function assert_day(villager, periods)
  local start = 0
  for _, period in ipairs(periods) do
    for _, tick in ipairs({ start + 30, period[2] - 1 }) do
      town.advance_to(tick)
      equal(tick .. " " .. tostring(villager.behavior), tick .. " villager_" .. period[1])
    end
    start = period[2]
  end
  equal(#town.seen("intent_dropped"), 0)
end

reeve.test("the employed work, gather, work, go home and sleep", function()
  assert_day(villager_with({}, "lectern"), {
    { "work", 8000 },
    { "gather", 10000 },
    { "work", 11000 },
    { "go_home", 12000 },
    { "sleep", 24000 },
    { "work", 25000 },
  })
end)

reeve.test("the jobless wander in place of work", function()
  assert_day(villager_with({}), {
    { "wander", 8000 },
    { "gather", 10000 },
    { "wander", 11000 },
    { "go_home", 12000 },
    { "sleep", 24000 },
  })
end)

reeve.test("a child plays until it is time to go home", function()
  assert_day(
    villager_with({ child = true }),
    { { "play", 11000 }, { "go_home", 12000 }, { "sleep", 23000 } }
  )
end)

reeve.test("a nitwit gets up late and goes to bed late", function()
  assert_day(
    villager_with({ nitwit = true }),
    { { "sleep", 2000 }, { "wander", 13000 }, { "go_home", 14000 }, { "sleep", 24000 } }
  )
end)

reeve.test("a villager works, gathers and sleeps beside its POIs", function()
  local villager = villager_with({}, "lectern")
  for _, stop in ipairs({
    { 500, "work", "job" },
    { 9000, "gather", "bell" },
    { 13000, "sleep", "bed" },
  }) do
    town.advance_to(stop[1])
    local x, y, z = villager:poi(stop[3])
    equal(villager.action, stop[2])
    equal(villager:distance_to({ x = x, y = y, z = z }), 1)
  end
end)

reeve.test("each whole shift yields one food", function(world)
  local villager = villager_with({}, "lectern")
  world:advance(1000)
  assert(villager.food > 0)
  equal(villager.food, #town.seen("work") - 1)
end)

reeve.test("a night takes a dozen actions", function()
  villager_with({})
  town.advance_to(24000)
  assert(#town.seen("sleep") >= 1 and #town.seen("sleep") <= 12)
end)

reeve.test("a wanderer never leaves the bounds", function(world)
  local village = town.found(1)
  local villager = town.settle(village, "villager", { x = 32, z = 32 })
  town.give(villager, "bed", 0, 0, 0)
  for _ = 1, 2500 do
    world:advance(4)
    assert(town.holds(village, villager))
  end
  assert(#town.seen("walk") > 100)
end)

reeve.test("a villager without a village stays where it was left", function(world)
  local villager = world:spawn("villager", { x = -500, y = 0, z = 500 })
  world:advance(24000)
  assert(#town.seen("walk") > 100 and villager:distance_to({ x = -500, z = 500 }) <= 4)
end)

reeve.test("a villager flees from a monster, and then goes back to work", function(world)
  local villager = villager_with({}, "lectern")
  world:advance(300)
  local monster = world:spawn("dummy", { x = villager.x + 2, y = 0, z = villager.z })
  world:advance(21)
  equal(villager.behavior, "villager_flee")
  world:advance(18)
  assert(villager:distance_to(monster) >= 7)
  monster:despawn()
  world:advance(200)
  equal(villager.action, "work")
end)

reeve.test("a badly hurt villager takes to its bed", function(world)
  local villager = villager_with({ hp = 4 }, "lectern")
  world:advance(100)
  equal(villager.action, "sleep")
end)

reeve.test("a villager stays at home during a raid", function(world)
  local villager = villager_with({}, "lectern")
  villager.village:start_raid()
  world:advance(100)
  equal(villager.action, "stay_home")
end)

reeve.test("a dead villager does nothing", function(world)
  villager_with({ hp = 0 }, "lectern")
  world:advance(300)
  equal(#town.seen("walk") + #town.seen("sleep") + #town.seen("loiter"), 0)
end)

reeve.test("a sleeper whose bed is broken gets up", function(world)
  local villager = villager_with({})
  town.give(town.settle(villager.village, "resident"), "bed", 5, 0, 5)
  town.advance_to(12500)
  world:set_block(0, 0, 0, "air")
  world:advance(25)
  equal(villager.action, "loiter")
end)

reeve.test("a walled-in job site is tried less and less often", function(world)
  local villager = villager_with({})
  world:fill(6, 0, -10, 10, 3, -6, "stone")
  world:set_block(7, 0, -8, "air")
  town.give(villager, "lectern", 8, 0, -8)
  world:advance(7900)
  equal(#town.seen("intent_dropped"), 5)
  equal(villager.behavior, "villager_wander")
end)

reeve.test("a job site in mid-air is given up without a search", function(world)
  town.give(villager_with({}), "lectern", 8, 9, -8)
  world:advance(100)
  equal(town.seen("intent_dropped")[1].reason, "no ground beside it")
end)

for _, far in ipairs({ -999999999, 999999999 }) do
  reeve.test("a villager lives through a day at " .. far, function(world)
    local village = town.found(1, far, far)
    town.settle(village, "villager")
    town.settle(village, "iron_golem")
    world:advance(13000)
    assert(#town.seen("walk") > 0 and #town.seen("sleep") > 0)
  end)
end
