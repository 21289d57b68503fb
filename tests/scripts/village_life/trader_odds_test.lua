-- The trader's odds, with its clock striking in every tick.
local reeve = require("reeve")
local town = require("town")

reeve.village_rules({ trader_interval = 1 })

local function village_with_bell()
  town.give(town.settle(town.found(1), "resident"), "bell", -8, 0, 0)
end

reeve.test("no trader comes while one is there", function(world)
  village_with_bell()
  world:advance(200)
  town.equal(#world:actors("wandering_trader"), 1)
end)

reeve.test("a trader's chance is 25, 50 and then 75 percent", function(world)
  village_with_bell()
  local tries, hits, attempt = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, 1
  for _ = 1, 8000 do
    world:advance(1)
    local trader = world:actors("wandering_trader")[1]
    tries[attempt], hits[attempt] = tries[attempt] + 1, hits[attempt] + (trader and 1 or 0)
    attempt = trader and 1 or math.min(attempt + 1, 4)
    if trader then
      trader:despawn()
    end
  end
  for index, chance in ipairs({ 0.25, 0.5, 0.75, 0.75 }) do
    assert(math.abs(hits[index] / tries[index] - chance) < 0.07, "try " .. index)
  end
end)
