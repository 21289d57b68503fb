-- Cats and the wandering trader.
local reeve = require("reeve")
local town = require("town")

local equal = town.equal

for beds, cats in pairs({ [3] = 0, [4] = 1, [11] = 2, [28] = 5 }) do
  reeve.test(("%d claimed beds bring %d cats"):format(beds, cats), function(world)
    local village = town.found(28)
    for _ = 1, beds do
      town.settle(village, "resident")
    end
    world:advance(1199)
    equal(#world:actors("cat"), 0)
    world:advance(8 * 1200)
    equal(village:count("cats"), cats)
    equal(#town.seen("walk") > 0, cats > 0)
  end)
end

reeve.test("an actor tells its role as a dweller", function(world)
  for kind, role in pairs({
    resident = "villager",
    iron_golem = "golem",
    cat = "cat",
    player = "nil",
  }) do
    equal(tostring(world:spawn(kind).dweller), role)
  end
end)

local function village_with_bell()
  town.give(town.settle(town.found(1), "resident"), "bell", -8, 0, 0)
end

reeve.test("without a bell no trader comes, and nothing is stored", function(world)
  town.settle(town.found(1), "resident")
  world:advance(10 * 24000)
  equal(#town.seen("stock_trader_arrived"), 0)
  equal(next(world.storage), nil)
end)

reeve.test("a trader comes to the bell, and leaves after 48,000 ticks", function(world)
  village_with_bell()
  for day = 1, 30 do
    town.advance_to(day * 24000)
    if town.seen("stock_trader_arrived")[1] then
      break
    end
  end
  local trader = town.seen("stock_trader_arrived")[1].actor
  equal(trader:distance_to({ x = -8, y = 0, z = 0 }), 1)
  world:advance(47999)
  equal(#world:actors("wandering_trader"), 1)
  world:advance(1)
  assert(not trader:is_valid())
end)
