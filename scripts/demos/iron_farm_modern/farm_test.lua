-- The farm yields what the modern rules predict.
local reeve = require("reeve")
local farm = require("reeve.iron_farm")

local HOURS = 3

reeve.test(
  "the count of golems is within three standard deviations of the prediction",
  function(world)
    world:advance(HOURS * farm.HOUR)
    local expected = HOURS * farm.predicted_per_hour()
    assert(
      math.abs(farm.golems() - expected) <= 3 * math.sqrt(expected),
      farm.golems() .. " against " .. expected
    )
  end
)
