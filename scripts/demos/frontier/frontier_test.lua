-- The frontier is lively from the start, and stays so.
local reeve = require("reeve")

local seen = {}

reeve.on("action", function(e)
  seen[e.action == "cast" and e.label or e.action] = true
end)

for _, name in ipairs({ "villager_born", "stock_raid_wave", "stock_raid_ended", "died" }) do
  reeve.on(name, function()
    seen[name] = true
  end)
end

local function assert_seen(names)
  for _, name in ipairs(names) do
    assert(seen[name], "never saw " .. name)
  end
end

reeve.test("the first 400 ticks show a hunt, a village's day, a birth and a raid", function(world)
  world:advance(400)
  assert_seen({ "fireball", "monster_bite", "died", "loot" })
  assert_seen({ "work", "gather", "sleep", "villager_born" })
  assert_seen({ "stock_raid_wave", "pillager_shot", "golem_slam" })
end)

reeve.test("after a long time the actors are still few and life goes on", function(world)
  for _ = 1, 100 do
    world:advance(400)
    assert(#world:actors() < 60, #world:actors() .. " actors")
  end
  seen = {}
  world:advance(4000)
  assert_seen({ "work", "sleep", "monster_bite", "strike", "stock_raid_ended" })
  assert(#world:villages() == 1)
end)
