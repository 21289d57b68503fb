-- Whatever a client sends is refused with a reason, and holds nothing up.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

-- A record's `target` is the name of an actor that set_scene makes.
local SKILL_CASES = {
  { "no skill", { target = "near" } },
  { "unknown skill", { label = "meteor", target = "near" } },
  { "unknown skill", { label = "", target = "near" } },
  { "no target", { label = "strike", x = 1, y = 0, z = 0 } },
  { "target is gone", { label = "strike", target = "gone" } },
  { "target is dead", { label = "strike", target = "dead" } },
}
local REMAINS_CASES = {
  { "target is gone", { target = "gone" } },
  { "target is alive", { target = "near" } },
  { "nothing in reach", {} },
}

local INTENTS = {
  {
    kind = "klaunch",
    good = { label = "strike", target = "near" },
    action = "cast",
    bad = SKILL_CASES,
  },
  {
    kind = "launch",
    good = { label = "strike", target = "near" },
    action = "windup",
    bad = SKILL_CASES,
  },
  { kind = "dig", good = { target = "dead" }, action = "dig", bad = REMAINS_CASES },
  { kind = "corpse", good = { target = "dead" }, action = "loot", bad = REMAINS_CASES },
  {
    kind = "turn",
    good = { value = 1 },
    action = "turn",
    bad = {
      { "no position", {} },
      { "no position", { x = 1 } },
      { "no such direction", { value = 8 } },
      { "no such direction", { value = -1 } },
      { "no such direction", { value = 2.5 } },
      { "no such direction", { value = 1e300 } },
      { "target is gone", { target = "gone" } },
    },
  },
  {
    kind = "move",
    good = { x = -3, z = 0 },
    action = "walk",
    bad = {
      { "no position", {} },
      { "no position", { y = 0, z = 1 } },
      { "bad distance", { x = 5, z = 0, value = -1 } },
      { "bad distance", { x = 5, z = 0, value = 0.5 } },
      { "bad distance", { target = "near", value = 1e300 } },
      { "target is gone", { target = "gone", x = 5, z = 0 } },
    },
  },
  {
    kind = "mining",
    good = {},
    action = "mine",
    bad = {
      { "no position", { y = 0 } },
      { "out of reach", { x = 1e9, y = 0, z = -1e9 } },
      { "out of reach", { x = 0, y = 2, z = 0 } },
      { "no ore there", { x = 0, y = -1, z = 0 } },
    },
  },
}

local function set_scene()
  reeve.world:set_block(0, 0, 1, "ore")
  return {
    near = scene.monster(1, 0),
    dead = scene.monster(1, 0, { hp = 0 }),
    gone = scene.monster(1, 0),
  }
end

local function with_actors(record, actors)
  local copy = {}
  for field, value in pairs(record) do
    copy[field] = field == "target" and actors[value] or value
  end
  return copy
end

for _, intent in ipairs(INTENTS) do
  for index, case in ipairs(intent.bad) do
    local reason, record = case[1], case[2]
    local name = ("bad %s %d (%s)"):format(intent.kind, index, reason)

    reeve.test(name .. " is dropped, and the slot fails with the reason", function(world)
      local hero, actors = scene.player(), set_scene()
      hero:intend(intent.kind, with_actors(record, actors))
      actors.gone:despawn()
      world:advance(1)
      equal(scene.dropped(), intent.kind .. ": " .. reason)
      equal(scene.steps(hero), intent.kind .. " failure")
      equal(hero:explain().steps[1].reason, reason)
    end)

    reeve.test(name .. " costs the next neither a tick nor its place", function(world)
      local hero, actors = scene.player(), set_scene()
      hero:intend(intent.kind, with_actors(record, actors))
      hero:intend(intent.kind, with_actors(intent.good, actors))
      hero:intend("launch", { label = "dash", target = actors.near })
      actors.gone:despawn()
      world:advance(1)
      equal(scene.timeline(), intent.action .. " 1")
    end)
  end
end

reeve.test("a click at the edge of the world is given up", function(world)
  local hero = scene.player()
  hero:intend("move", { x = 1e9, y = 1e9, z = -1e9 })
  world:advance(5)
  equal(#scene.events("intent_dropped"), 1)
end)

reeve.test("a move with both a target and a position goes to the target", function(world)
  local hero, monster = scene.player(), scene.monster(5, 0)
  hero:intend("move", { target = monster, x = 0, y = 0, z = 0 })
  world:advance(30)
  equal(hero:distance_to(monster), 1)
end)

reeve.test("a player at the edge of the world can dash, mine and auto-play", function(world)
  local edge = 1e9
  local hero = scene.spawn("player", edge, edge - 4, { afk = true, afk_radius = 64 })
  world:set_block(edge - 1, 0, edge, "ore")
  hero:intend("klaunch", { label = "dash", target = scene.spawn("statue", edge, edge) })
  hero:intend("mining")
  world:advance(30)
  equal(scene.timeline(), "cast 1, dash_waiting 1, mine 8, mine 24")
end)
