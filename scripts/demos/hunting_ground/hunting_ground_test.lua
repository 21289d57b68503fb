-- The hunting ground is lively from the start, and stays so.
local reeve = require("reeve")

local seen = {}

reeve.on("action", function(e)
  seen[e.action] = true
  if e.action == "cast" then
    seen[(e.actor.afk and "auto " or "clicked ") .. e.actor:explain().winner] = true
  end
end)

reeve.on("died", function()
  seen.died = true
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

reeve.test("after a long time the actors are still few and the hunt goes on", function(world)
  for _ = 1, 100 do
    world:advance(100)
    assert(#world:actors() < 100, #world:actors() .. " actors")
  end
  seen = {}
  world:advance(1000)
  assert_seen({ "died", "mine", "clicked launch", "auto launch" })
end)
