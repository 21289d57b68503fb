-- A skirmish that never ends: auto-playing players among stock monsters, which come back.
local reeve = require("reeve")
require("reeve.demo_rules")

local PLAYERS, MONSTERS, EDGE = 200, 700, 150

local function spawn(kind, afk)
  local x, z = math.random(-EDGE, EDGE), math.random(-EDGE, EDGE)
  reeve.world:spawn(kind, { x = x, y = 0, z = z, afk = afk })
end

reeve.on("start", function()
  for _ = 1, PLAYERS do
    spawn("player", true)
  end
  for _ = 1, MONSTERS do
    spawn("monster")
  end
end)

reeve.on("died", function(e)
  if e.label == "monster" then
    spawn("monster")
  end
end)
