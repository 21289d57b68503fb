-- The classic golem rate, the clocks, and what a village says of itself.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local clocks = {}
for name in ("breeding_clock cat_clock raid_clock trader_clock autosave"):gmatch("%S+") do
  clocks[name] = hamlet.listen(name)
end

-- Nobody searches, so that long runs are quick.
reeve.village_rules({ dweller_interval = 1000000 })

reeve.on("golem_spawned", function(e)
  reeve.world.storage.golems = (reeve.world.storage.golems or 0) + 1
  e.actor:despawn()
end)

local function ticks_of(name)
  local ticks = {}
  for i, e in ipairs(clocks[name]) do
    ticks[i] = e.tick
  end
  return unpack(ticks)
end

local function failing(village)
  local texts = {}
  for _, condition in ipairs(village:explain().conditions) do
    if not condition.holds then
      texts[#texts + 1] = ("%s %s %d/%d"):format(
        condition.topic,
        condition.name,
        condition.has,
        condition.needs
      )
    end
  end
  return table.concat(texts, ", ")
end

reeve.test("a million ticks bring about 112 golems", function(world)
  hamlet.town(21, 10)
  world:advance(1000000)
  assert(math.abs(world.storage.golems - 112) < 35, world.storage.golems)
end)

reeve.test("the cat clock counts from the founding", function(world)
  world:advance(6)
  hamlet.settle()
  world:advance(2400)
  expect("1207 2407", ticks_of("cat_clock"))
end)

reeve.test("the breeding clock needs a spare bed", function(world)
  hamlet.settle()
  world:advance(700)
  hamlet.discover("bed", 1, 0, 0)
  world:advance(700)
  expect(1201, ticks_of("breeding_clock"))
end)

reeve.test("a ban silences the breeding clock for 3,600 ticks", function(world)
  hamlet.town(3, 2):ban_breeding()
  world:advance(4200)
  expect(4201, ticks_of("breeding_clock"))
end)

reeve.test("the raid clock strikes during a raid alone", function(world)
  local village = hamlet.settle()
  world:advance(50)
  village:start_raid()
  expect(48051, village.raid_ends)
  world:advance(10)
  village:end_raid()
  world:advance(50)
  expect("nil 61", village.raid_ends, ticks_of("raid_clock"))
end)

reeve.test("a raid on broken beds ends by itself, and the village with it", function(world)
  local village = hamlet.settle()
  village:start_raid()
  world:set_block(0, 0, 0, "air")
  world:advance(48001)
  expect(false, village:is_valid())
end)

reeve.test("the world's clocks need no village", function(world)
  world:advance(24000)
  expect(24000, ticks_of("trader_clock"))
  expect("6000 12000 18000 24000", ticks_of("autosave"))
end)

reeve.test("explain names what is lacking, with the numbers", function()
  local village = hamlet.town(20, 9)
  expect(
    "golem beds 20/21, golem villagers 9/10, breeding parents 0/2, removal raid 0/0",
    failing(village)
  )
  local report = village:explain()
  expect("false false false", report.golem, report.breeding, report.removal)
  assert(tostring(report):find("no golem: 20 beds, needs 21; 9 villagers, needs 10", 1, true))
end)

reeve.test("explain says when a golem may come", function()
  local report = hamlet.town(21, 10):explain()
  assert(report.golem and report.text:find("1 in 7000", 1, true), report.text)
end)

reeve.test("explain counts two adults with 12 food as parents", function()
  local village = hamlet.town(5, 1)
  local first = village:dwellers()[1]
  hamlet.admit(village, { food = 12 })
  hamlet.admit(village, { food = 12, child = true })
  first.food = 11
  expect(false, village:explain().breeding)
  first.food = 12
  expect(true, village:explain().breeding)
  village:ban_breeding()
  expect(false, village:explain().breeding)
end)

reeve.test("explain foretells a removal", function()
  local village, villager = hamlet.settle()
  villager:despawn()
  assert(village:explain().removal)
  assert(village:explain().text:find("to be removed: 0 villagers, needs 1", 1, true))
end)

reeve.test("classic keeps any number of unclaimed POIs", function(world)
  world:fill(0, 0, 0, 9, 0, 9, "bed")
  expect(100, hamlet.found(0, 0, 0):count("beds"))
end)

reeve.test("a misspelt rule or member is an error with a hint", function(world)
  local village = hamlet.settle()
  hamlet.raises('did you mean "golem_odds"', world.village_rule, world, "golem_odd")
  hamlet.raises('did you mean "center"', function()
    return village.centre
  end)
end)
