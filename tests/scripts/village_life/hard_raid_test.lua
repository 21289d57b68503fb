-- The waves at the greatest difficulty.
local reeve = require("reeve")
local raid = require("raid")
local town = require("town")

local equal = town.equal

reeve.village_rules({ difficulty = 3 })

reeve.test("a hard raid has all seven waves", function()
  raid.start()
  equal(
    table.concat(raid.win(), "; "),
    table.concat({
      "4 pillager",
      "3 pillager 2 vindicator",
      "3 pillager 1 ravager",
      "3 pillager 3 witch",
      "1 evoker 2 ravager 4 vindicator",
      "1 evoker 5 pillager 2 vindicator",
      "2 evoker 2 ravager 6 vindicator 1 witch",
    }, "; ")
  )
end)
