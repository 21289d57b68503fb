-- The waves at the least difficulty, with one of them replaced.
local reeve = require("reeve")
local raid = require("raid")
local town = require("town")
local waves = require("reeve.village.waves")

local equal = town.equal

reeve.village_rules({ difficulty = 1 })
waves.declare({ name = "wave_2", raiders = { dummy = 2 }, override = true })

reeve.test("an easy raid has three waves, which a mod can override", function()
  raid.start()
  equal(table.concat(raid.win(), "; "), "4 pillager; 2 dummy; 3 pillager 1 ravager")
end)
