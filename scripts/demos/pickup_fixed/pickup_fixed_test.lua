-- What the demo says of the gated pickup.
local reeve = require("reeve")
local lesson = require("reeve.lesson")
local rules = require("reeve.demo_rules")

reeve.test("every skill is cast, and drops are still picked up", function(world)
  world:advance(1020)
  local player = lesson.actor()
  assert(rules.carried(player, "potion") > 0)
  assert(player.memory.casts > 0)
  assert(player.memory.casts == player.memory.clicks, player.memory.casts .. " casts")
end)
