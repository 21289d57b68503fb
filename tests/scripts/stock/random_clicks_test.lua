-- Under any clicking nothing faults, and every intent is acted on or reported dropped.
local reeve = require("reeve")
require("reeve.demo_rules")
local scene = require("scene")

local equal = scene.equal

local SEEDS = 20
local KINDS = { "klaunch", "turn", "move", "dig", "corpse", "mining", "launch" }
local LABELS = { "strike", "strike", "fireball", "dash", "run", "nonsense" }
local VALUES = { 0, 1, 2, 7, 8, -1, 0.5, 1e18 }
local FINAL_ACTIONS = { "cast", "turn", "dig", "loot", "mine" }

-- Park and Miller's generator: its products are exact in a double, so both VMs draw alike.
local function generator(seed)
  local state = seed * 7919
  return function(count)
    state = state * 16807 % 2147483647
    return state % count + 1
  end
end

local function random_record(random, actors)
  local record = { replace = random(10) == 1 }
  record.label = random(8) > 1 and LABELS[random(#LABELS)] or nil
  record.target = random(3) > 1 and actors[random(#actors)] or nil
  record.value = random(4) == 1 and VALUES[random(#VALUES)] or nil
  for _, axis in ipairs(random(2) == 1 and { "x", "z" } or {}) do
    record[axis] = random(12) > 1 and random(24) / 2 - 6 or nil
  end
  record.y = random(6) == 1 and random(3) - 2 or nil
  return record
end

local function build_arena(world, random)
  world:fill(-8, 0, -8, 8, 2, 8, "stone")
  world:fill(-7, 0, -7, 7, 2, 7, "air")
  for _ = 1, 25 do
    local x, z = random(15) - 8, random(15) - 8
    if x ~= 0 or z ~= 0 then
      world:fill(x, 0, z, x, random(2) - 1, z, random(2) == 1 and "ore" or "stone")
    end
  end
end

local function disturb(world, random, hero)
  local actors = world:actors()
  local other = actors[random(#actors)]
  if #actors < 8 then
    scene.monster(random(13) - 7, random(13) - 7)
  elseif other ~= hero and random(40) == 1 then
    other:despawn()
  elseif other ~= hero and random(10) == 1 then
    other:teleport(random(13) - 7, 0, random(13) - 7)
  end
  hero.stall = random(150) == 1
end

-- Each click carries its number as `data`, which tells it from the moves that launch queues.
local dropped_clicks = {}
local approaches = 0 -- Those that were queued and not dropped.

reeve.on("intent_dropped", function(e)
  if e.data then
    assert(not dropped_clicks[e.data] and e.reason ~= "", "dropped twice, or without a reason")
    dropped_clicks[e.data] = true
  elseif e.intent == "move" then
    approaches = approaches - 1
  end
end)

local function advance(world, hero, ticks)
  for _ = 1, ticks do
    world:advance(1)
    local decision = hero:explain()
    for _, step in ipairs(decision.tick == world:now() and decision.steps or {}) do
      if step.name == "launch" and step.reason == "out of range" then
        approaches = approaches + 1
      end
    end
  end
end

local function click_at_random(world, random, hero, ticks)
  local clicks = {}
  for _ = 1, ticks do
    disturb(world, random, hero)
    for _ = 1, random(8) == 1 and random(3) or 0 do
      local kind, record = KINDS[random(#KINDS)], random_record(random, world:actors())
      record.data = #clicks + 1
      if hero:intend(kind, record) then
        clicks[#clicks + 1] = kind
      end
    end
    advance(world, hero, 1)
  end
  hero.stall = false
  return clicks
end

local function count_kept(clicks)
  local moves, others = 0, 0
  for number, kind in ipairs(clicks) do
    if not dropped_clicks[number] then
      moves, others = moves + (kind == "move" and 1 or 0), others + (kind == "move" and 0 or 1)
    end
  end
  return moves, others
end

for seed = 1, SEEDS do
  reeve.test(("seed %d: every click is acted on or dropped"):format(seed), function(world)
    local random, hero = generator(seed), scene.player()
    build_arena(world, random)
    local clicks = click_at_random(world, random, hero, 1500)
    advance(world, hero, 1500)
    for _, kind in ipairs(KINDS) do
      assert(not hero:intent(kind), kind .. " is stuck")
    end
    local moves, others = count_kept(clicks)
    local deeds = 0
    for _, action in ipairs(FINAL_ACTIONS) do
      deeds = deeds + #scene.actions(action)
    end
    assert(deeds > 0 and moves > 0, "the clicks were all bad")
    equal(deeds, others)
    equal(#scene.events("arrived"), moves + approaches)
  end)

  reeve.test(
    ("seed %d: auto-play yields to the clicks, and then resumes"):format(seed),
    function(world)
      local random, hero = generator(seed), scene.player({ afk = true })
      build_arena(world, random)
      click_at_random(world, random, hero, 1000)
      world:advance(300)
      scene.monster(hero.x, hero.z, { y = hero.y })
      local casts = #scene.actions("cast")
      world:advance(300)
      assert(#scene.actions("cast") > casts, tostring(hero:explain()))
    end
  )
end
