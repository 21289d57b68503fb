-- How a raid begins and ends.
local reeve = require("reeve")
local raid = require("raid")
local town = require("town")

local equal = town.equal

reeve.test("an omen inside the bounds starts a raid, and is used up", function(world)
  local village = town.found(1)
  town.settle(village, "resident")
  local player = world:spawn("player", { x = 32, y = 0, z = 0 })
  world:advance(100)
  equal(#town.seen("stock_omen_check") + #town.seen("stock_raid_started"), 0)
  player.bad_omen = true
  world:advance(1)
  assert(village.raid_ends and not player.bad_omen)
end)

reeve.test("an omen outside the bounds waits until the player walks in", function(world)
  local village = town.found(1)
  town.settle(village, "resident")
  local player = world:spawn("player", { x = 33, y = 0, z = 0, bad_omen = true })
  world:advance(100)
  assert(not village.raid_ends)
  player:intend("move", { x = 32, z = 0 })
  world:advance(30)
  assert(village.raid_ends)
end)

reeve.test("an omen that comes and goes has one timer, and none once it is gone", function(world)
  local player = world:spawn("player")
  for tick = 1, 9 do
    player.bad_omen = tick % 2 == 1
    world:advance(1)
  end
  world:advance(30)
  local before = #town.seen("stock_omen_check")
  world:advance(200)
  player.bad_omen = false
  world:advance(200)
  equal(#town.seen("stock_omen_check") - before, 11)
end)

reeve.test("300 ticks pass before each wave", function()
  raid.start()
  raid.win()
  for index, wave in ipairs(town.seen("stock_raid_wave")) do
    local since = town.seen("stock_raid_wave_cleared")[index - 1]
      or town.seen("stock_raid_started")[1]
    assert(wave.tick - since.tick >= 300 and wave.tick - since.tick < 320)
  end
end)

reeve.test("a raid is won when its fifth wave is gone", function()
  local village = raid.start()
  equal(#raid.win(), 5)
  equal(raid.outcome(), "won")
  assert(not village.raid_ends and next(village.storage) == nil)
end)

reeve.test("a raider whose hp is 0 counts as dead", function(world)
  raid.start()
  for _, raider in ipairs(raid.await_wave()) do
    raider.hp = 0
  end
  world:advance(20)
  equal(#town.seen("stock_raid_wave_cleared"), 1)
end)

for _, at in ipairs({ 0, -5000, 999999990, -999999990 }) do
  reeve.test(
    "raiders appear on the ground near the village and attack it, at " .. at,
    function(world)
      local village, resident, player = raid.start(at, at)
      player:despawn()
      for _, raider in ipairs(raid.await_wave()) do
        assert(raider.y == 0 and town.holds(village, raider, 32))
      end
      world:advance(400)
      equal(town.seen("cast")[1].target, resident)
    end
  )
end

reeve.test("raiders land on an island that has no ground around it", function(world)
  world:fill(-70, -14, -70, 70, -1, 70, "water")
  world:fill(-2, -1, -2, 2, -1, 2, "stone")
  raid.start()
  assert(raid.await_wave()[1]:distance_to({ x = 0, y = 0, z = 0 }) <= 2)
end)

reeve.test("a raid is lost when the beds are broken, and the raiders leave", function(world)
  raid.start()
  raid.await_wave()
  world:set_block(0, 0, 0, "air")
  world:advance(25)
  equal(raid.outcome(), "lost")
  equal(#world:actors("monster") + #world:villages(), 0)
end)

reeve.test("a raid is lost with the last villager", function(world)
  local _, resident = raid.start()
  resident:despawn()
  world:advance(25)
  equal(raid.outcome(), "lost")
end)

reeve.test("a raid is over after 48,000 ticks", function(world)
  local village = raid.start()
  town.advance_to(town.seen("stock_raid_started")[1].tick + 47990)
  equal(raid.outcome(), nil)
  town.advance_to(village.raid_ends)
  equal(raid.outcome(), "timed out")
  equal(#world:actors("monster"), 0)
end)

reeve.test("a raid whose raiders cannot be spawned runs out, and is not won", function(world)
  local village = raid.start()
  world:fill(-70, -14, -70, 70, -1, 70, "water")
  world:fill(-1, 1, -1, 1, 1, 1, "water")
  town.advance_to(village.raid_ends)
  equal(raid.outcome(), "timed out")
  equal(#town.seen("stock_raid_wave"), 0)
end)

reeve.test("a second omen is kept until the raid is over", function(world)
  local _, _, player = raid.start()
  player.bad_omen = true
  world:advance(100)
  assert(player.bad_omen)
  raid.win()
  world:advance(21)
  equal(#town.seen("stock_raid_started"), 2)
end)
