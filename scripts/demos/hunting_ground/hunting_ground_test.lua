-- The hunting ground is lively from the start, and stays so.
local reeve = require("reeve")

local seen = {}

reeve.on("action", function(e)
  seen[e.action] = true
  if e.action == "cast" and e.actor.kind == "monster" then
    seen.bite = true
  elseif e.action == "cast" then
    seen[(e.actor.afk and "auto " or "clicked ") .. e.actor:explain().winner] = true
  end
end)

reeve.on("died", function(e)
  seen.died = true
  seen[e.label .. " died"] = true
end)

reeve.on("option_changed", function(e)
  seen[e.option or "nothing"] = true
end)

local function assert_seen(names)
  for _, name in ipairs(names) do
    assert(seen[name], "never saw " .. name)
  end
end

reeve.test("the first 200 ticks show fighting and every sort of gathering", function(world)
  world:advance(200)
  assert_seen({ "walk", "died", "dig", "loot", "mine" })
  assert_seen({ "clicked klaunch", "clicked launch", "auto launch" })
end)

reeve.test("in the first 200 ticks monsters chase, attack and run to a partner", function(world)
  world:advance(200)
  assert_seen({ "chase", "attack", "run_away", "bite" })
end)

reeve.test("a player who dies comes back at the camp", function(world)
  world:advance(1)
  local player = world:spawn("player", { x = 12, y = 0, z = -12, hp = 1 })
  world:spawn("monster", { x = 13, y = 0, z = -12 })
  world:advance(16)
  assert_seen({ "player died" })
  assert(player.x == 0 and player.z == 0 and player.hp > 50)
end)

reeve.test("after a long time the actors are still few and the hunt goes on", function(world)
  for _ = 1, 100 do
    world:advance(100)
    assert(#world:actors() < 100, #world:actors() .. " actors")
  end
  seen = {}
  world:advance(1000)
  assert_seen({ "died", "mine", "clicked launch", "auto launch", "bite", "run_away" })
end)
