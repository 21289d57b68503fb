-- Who is given which POI, and how claims end.
local hamlet = require("hamlet")
local reeve = require("reeve")

local expect = hamlet.expect
local claimed, lost = hamlet.listen("poi_claimed"), hamlet.listen("poi_lost")

reeve.block({ name = "anvil", poi = "job" })
reeve.event({ name = "quake" })

reeve.on("quake", function()
  reeve.world:set_block(1, 0, 0, "air")
end)

local function offer(world, ...)
  for x, block in ipairs({ ... }) do
    world:set_block(x, 0, 0, block)
  end
  world:search_pois(0, 0, 0)
  world:advance(hamlet.TURN)
end

reeve.test("villages hand out every 30 ticks, each in a tick of its own", function(world)
  for i = 1, 2 do
    hamlet.admit(hamlet.found(500 * i, 0, 0), { x = 500 * i })
  end
  world:advance(hamlet.TURN)
  hamlet.discover("bell", 501, 0, 0)
  world:advance(hamlet.TURN)
  local turns =
    { [claimed[1].village.id] = claimed[1].tick, [claimed[2].village.id] = claimed[2].tick }
  assert(turns[1] ~= turns[2])
  expect(30, claimed[3].tick - turns[1])
end)

reeve.test("two villagers never hold one bed", function(world)
  local village = hamlet.found(0, 0, 0)
  local first, second = hamlet.admit(village), hamlet.admit(village)
  world:advance(300)
  expect("0 nil 1", first:poi("bed"), second:poi("bed"), world:pois()[1].owners)
  expect("false the POI is full", village:claim(second, 0, 0, 0))
end)

reeve.test("a villager holds one POI of each type", function(world)
  hamlet.settle()
  offer(world, "bed", "bell", "bell", "loom", "loom")
  expect("3 bed bell job", #claimed, claimed[1].label, claimed[2].label, claimed[3].label)
end)

reeve.test("a part-full bell takes newcomers, up to twenty", function(world)
  local village = hamlet.settle()
  offer(world, "bell")
  for _ = 1, 20 do
    hamlet.admit(village)
  end
  world:advance(hamlet.TURN)
  local last = village:dwellers()[21]
  expect("20 nil", hamlet.poi_at(1, 0, 0).owners, last:poi("bell"))
  village:dwellers()[2]:despawn()
  world:advance(hamlet.TURN)
  expect("1 0 0", last:poi("bell"))
end)

reeve.test("job sites go by weight, highest first", function(world)
  local village = hamlet.settle()
  for _ = 1, 3 do
    hamlet.admit(village)
  end
  offer(world, "composter", "barrel", "smoker", "cartography_table", "brewing_stand")
  for i, profession in ipairs({ "cleric", "cartographer", "butcher", "fisherman" }) do
    expect(profession, village:dwellers()[i].profession)
  end
end)

reeve.test("a site goes first to a jobless villager of its profession", function(world)
  local village, first = hamlet.settle()
  local farmer = hamlet.admit(village)
  farmer.profession = "farmer"
  offer(world, "composter")
  expect("nil 1 0 0", first.profession, farmer:poi("job"))
end)

reeve.test("a villager's own trade beats a heavier one", function(world)
  local _, villager = hamlet.settle()
  villager.profession = "farmer"
  offer(world, "lectern", "composter")
  expect("farmer 2 0 0", villager.profession, villager:poi("job"))
end)

reeve.test("a site without a profession is handed out last", function(world)
  local village, first = hamlet.settle()
  local second = hamlet.admit(village)
  offer(world, "anvil", "composter")
  expect("farmer nil 1 0 0", first.profession, second.profession, second:poi("job"))
end)

reeve.test("a profession goes with its site", function(world)
  local _, villager = hamlet.settle()
  offer(world, "loom")
  world:set_block(1, 0, 0, "air")
  world:advance()
  expect("nil nil nil", villager.profession, villager:poi("job"), hamlet.poi_at(1, 0, 0))
  local e = lost[1]
  expect("resident#1 village#1 job 1 block gone", e.actor, e.village, e.label, e.x, e.reason)
end)

local function locked_shepherd(world)
  local village, villager = hamlet.settle()
  offer(world, "loom")
  villager.trade_locked = true
  offer(world, "lectern")
  return village, villager
end

reeve.test("a locked villager keeps its profession and waits for such a site", function(world)
  local village, villager = locked_shepherd(world)
  expect("shepherd nil", villager.profession, villager:poi("job"))
  expect("false its profession is locked by trade", village:claim(villager, 1, 0, 0))
  offer(world, "lectern", "loom")
  expect("2 0 0", villager:poi("job"))
end)

reeve.test("an unlocked villager takes another trade at the next turn", function(world)
  local _, villager = locked_shepherd(world)
  villager.trade_locked = false
  world:advance(hamlet.TURN)
  expect("librarian", villager.profession)
end)

for _, attr in ipairs({ "child", "nitwit" }) do
  reeve.test(
    "a " .. attr .. " takes a bed and a bell, but no job until that changes",
    function(world)
      local village = hamlet.found(0, 0, 0)
      local villager = hamlet.admit(village, { [attr] = true })
      offer(world, "bell", "loom")
      expect("0 1 nil", villager:poi("bed"), villager:poi("bell"), villager:poi("job"))
      expect("false children and nitwits take no job", village:claim(villager, 2, 0, 0))
      villager[attr] = false
      world:advance(hamlet.TURN)
      expect("shepherd", villager.profession)
    end
  )
end

reeve.test("a site changed into another site is lost in that tick", function(world)
  local _, villager = hamlet.settle()
  offer(world, "loom")
  world:set_block(1, 0, 0, "lectern")
  world:advance()
  expect("nil nil", villager.profession, hamlet.poi_at(1, 0, 0))
end)

reeve.test("a block put back before the tick keeps its claim", function(world)
  local _, villager = hamlet.settle()
  world:set_block(0, 0, 0, "air")
  world:set_block(0, 0, 0, "bed")
  world:advance(2)
  expect("0 0 0 0", #lost, villager:poi("bed"))
end)

reeve.test("a bell broken in a handler is lost to all its owners a tick later", function(world)
  hamlet.admit((hamlet.settle()))
  offer(world, "bell")
  world:emit("quake")
  world:advance(2)
  expect("2 nil", #lost, hamlet.poi_at(1, 0, 0))
end)

reeve.test("an unclaimed POI that is gone is forgotten before it can be handed out", function(world)
  local village = hamlet.settle()
  offer(world, "bed")
  world:set_block(1, 0, 0, "air")
  local newcomer = hamlet.admit(village)
  world:advance(hamlet.TURN)
  expect("1 1 nil", village:count("beds"), #claimed, newcomer:poi("bed"))
end)

reeve.test("classic villagers keep a claim that they cannot reach", function()
  local _, villager = hamlet.settle()
  for _ = 1, 10 do
    villager:report_visit("bed", false)
  end
  expect("0 0 0", villager:poi("bed"))
end)

reeve.test("claim takes the place of the POI of that type, which is freed", function()
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bed", 5000, 0, 0)
  expect(
    "5000 unclaimed 2",
    villager:poi("bed"),
    hamlet.poi_at(0, 0, 0).state,
    village:count("beds")
  )
end)

reeve.test("claiming what one holds changes nothing", function(world)
  local village, villager = hamlet.settle()
  expect(true, village:claim(villager, 0, 0, 0))
  world:advance()
  expect("1 0", #claimed, #lost)
end)

reeve.test("claim makes a villager of any actor", function(world)
  local village, stranger = hamlet.found(0, 0, 0), world:spawn("stranger")
  assert(village:claim(stranger, 0, 0, 0))
  world:advance(300)
  expect("village#1 1", stranger.village, village:count("villagers"))
end)

reeve.test("a refused claim does not make a dweller", function(world)
  local village, villager = hamlet.found(0, 0, 0), world:spawn("resident")
  expect("false no POI there", village:claim(villager, 1, 0, 0))
  expect("false only villagers claim", village:claim(world:spawn("tabby"), 0, 0, 0))
  expect(0, #village:dwellers())
end)

reeve.test("claim takes a POI over from another village", function(world)
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "bell", 1, 0, 0)
  local other = hamlet.found(500, 0, 0)
  assert(other:claim(world:spawn("resident"), 1, 0, 0))
  local bell = hamlet.poi_at(1, 0, 0)
  expect("village#2 1 nil", bell.village, bell.owners, villager:poi("bell"))
end)

reeve.test("claim sees the block that is there now", function()
  local village, villager = hamlet.settle()
  hamlet.give(village, villager, "loom", 1, 0, 0)
  local second = hamlet.admit(village)
  hamlet.give(village, second, "lectern", 1, 0, 0)
  expect("nil librarian", villager.profession, second.profession)
end)
