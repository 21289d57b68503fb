-- The stock monster: what it chooses, and how it acts on that.
local reeve = require("reeve")
local avoid = require("reeve.avoid")
local scene = require("scene")

local equal = scene.equal
local DECISION = reeve.seconds(0.4)

reeve.kind({ name = "ghost", tags = { "player" } })
reeve.kind({ name = "hosted_monster", extends = "monster", host_moves = true })

local function monster_at(x, z, fields)
  return scene.spawn("monster", x, z, fields)
end

local function choice(monster)
  return monster:explain().choices[1]
end

local function reading(monster, name)
  for _, option in ipairs(choice(monster).options) do
    for _, consideration in ipairs(option.considerations) do
      if consideration.name == name then
        return consideration
      end
    end
  end
end

reeve.test("it decides every 0.4 seconds", function(world)
  local monster = monster_at(0, 0)
  world:advance(DECISION)
  local first = choice(monster).tick
  world:advance(DECISION)
  equal(choice(monster).tick - first, 8)
end)

reeve.test("its options weigh one, three and four considerations", function(world)
  scene.player()
  local monster = monster_at(9, 0, { hp = 29 })
  world:advance(DECISION)
  local counts = {}
  for index, option in ipairs(choice(monster).options) do
    counts[index] = option.name .. " " .. #option.considerations
  end
  equal(table.concat(counts, ", "), "attack 1, chase 3, run_away 4")
end)

reeve.test("unhurt, it does not weigh running away", function(world)
  scene.player()
  local monster = monster_at(9, 0)
  world:advance(DECISION)
  equal(choice(monster).option, "chase")
  equal(reading(monster, "monster_partners"), nil)
end)

reeve.test("with no player in sight it idles", function(world)
  scene.player()
  local monster = monster_at(13, 0)
  world:advance(50)
  assert(not choice(monster).option and not monster.alert)
  equal(scene.timeline(), "")
end)

reeve.test("its sight is an attribute", function(world)
  local hero, monster = scene.player(), monster_at(20, 0, { sight = 20 })
  world:advance(DECISION)
  assert(choice(monster).option == "chase" and choice(monster).target == hero and monster.alert)
end)

reeve.test("its pace is an attribute", function(world)
  scene.player()
  monster_at(9, 0, { step_ticks = 7 })
  world:advance(DECISION)
  equal(scene.actions("walk")[1].ticks, 7)
end)

reeve.test("it chases around a wall, and then bites", function(world)
  world:fill(3, 0, -3, 3, 2, 3, "stone")
  local hero = scene.player()
  monster_at(6, 0)
  world:advance(80)
  local bite = scene.actions("cast")[1]
  assert(#scene.actions("walk") > 5 and bite.label == "monster_bite" and bite.target == hero)
end)

reeve.test("a bite winds up first, and by itself takes no hit points", function(world)
  local hero = scene.player()
  monster_at(1, 1)
  world:advance(DECISION + 4)
  equal(scene.actions("cast")[1].tick - scene.actions("windup")[1].tick, 4)
  equal(hero.hp, hero.max_hp)
end)

reeve.test("a player who steps away during the wind-up has dodged", function(world)
  local hero, monster = scene.player(), monster_at(1, 0)
  repeat
    world:advance(1)
  until monster.action == "windup" or world:now() > DECISION
  hero:teleport(-5, 0, 0)
  world:advance(6)
  equal(scene.timeline("cast"), "")
  equal(scene.dropped(), "monster_attack: out of range")
end)

reeve.test("it goes for the nearest living player", function(world)
  scene.spawn("player", 2, 0, { hp = 0 })
  scene.spawn("player", 9, 0)
  local near, monster = scene.spawn("player", -6, 0), monster_at(0, 0)
  world:advance(DECISION)
  equal(choice(monster).target, near)
end)

reeve.test("it turns to a player who comes nearer", function(world)
  scene.spawn("player", 12, 0)
  local monster = monster_at(0, 0)
  world:advance(DECISION)
  local newcomer = scene.spawn("player", -4, 0)
  world:advance(50)
  equal(monster:distance_to(newcomer), 1)
end)

reeve.test("anything tagged player is a target, even without hit points", function(world)
  local ghost = scene.spawn("ghost", 0, 0)
  monster_at(3, 0)
  world:advance(40)
  equal(scene.actions("cast")[1].target, ghost)
end)

for reason, happen in pairs({
  ["out of sight"] = function(hero)
    hero:teleport(-50, 0, 0)
  end,
  ["target is dead"] = function(hero)
    hero.hp = 0
  end,
  ["target is gone"] = function(hero)
    hero:despawn()
  end,
  ["is dead"] = function(_, monster)
    monster.hp = 0
  end,
}) do
  reeve.test("a chase ends with: " .. reason, function(world)
    local hero, monster = scene.player(), monster_at(12, 0)
    world:advance(DECISION)
    happen(hero, monster)
    local actions = #scene.actions()
    world:advance(50)
    equal(#scene.actions(), actions)
    equal(scene.dropped(), "monster_chase: " .. reason)
  end)
end

reeve.test("a dead monster does nothing", function(world)
  scene.player()
  monster_at(1, 0, { hp = 0 })
  scene.monster(9, 0)
  world:advance(50)
  equal(scene.timeline() .. scene.dropped(), "")
end)

reeve.test("decisions that change nothing drop no intent", function(world)
  scene.player()
  monster_at(12, 0)
  world:advance(400)
  assert(#scene.actions("cast") > 10)
  assert(#scene.events("intent_dropped") <= 1, scene.dropped())
end)

reeve.test("it gives up for a while on a player that it cannot reach", function(world)
  scene.player()
  scene.wall_in(0, 0)
  local monster = monster_at(6, 0)
  scene.monster(12, 0)
  world:advance(avoid.TICKS - DECISION)
  equal(#scene.events("intent_dropped"), 1)
  equal(choice(monster).option, nil)
  world:fill(1, 0, -1, 1, 2, 1, "air")
  world:advance(80)
  assert(#scene.actions("cast") > 0)
end)

reeve.test("it passes over a player that it cannot reach for one that it can", function(world)
  scene.player()
  scene.wall_in(0, 0)
  local other = scene.spawn("player", 12, 0)
  monster_at(3, 0)
  world:advance(100)
  equal(scene.actions("cast")[1].target, other)
end)

reeve.test("hurt, it runs to its nearest living partner", function(world)
  scene.player()
  local monster = monster_at(1, 0, { hp = 10 })
  scene.monster(4, 0, { hp = 0 })
  scene.monster(1, -20)
  local nearest = scene.monster(1, 16)
  world:advance(DECISION)
  equal(choice(monster).option, "run_away")
  world:advance(80)
  equal(monster:distance_to(nearest), 1)
end)

reeve.test("the last monster cannot run", function(world)
  scene.player()
  local monster = monster_at(1, 0, { hp = 1 })
  world:advance(DECISION)
  equal(choice(monster).option, "attack")
  equal(reading(monster, "monster_could_run_away").value, 0)
end)

reeve.test("a fit monster does not run", function(world)
  scene.player()
  local monster = monster_at(1, 0, { hp = 20 })
  scene.monster(9, 0)
  world:advance(DECISION)
  equal(choice(monster).option, "attack")
end)

reeve.test("it stays to finish a player who is nearly dead", function(world)
  scene.player({ hp = 5 })
  local monster = monster_at(1, 0, { hp = 10 })
  scene.monster(9, 0)
  world:advance(DECISION)
  equal(choice(monster).option, "attack")
end)

reeve.test("each partner up to the third counts for more", function(world)
  scene.player()
  local monster, values = monster_at(1, 0, { hp = 29 }), {}
  for partners = 0, 4 do
    world:advance(DECISION)
    values[#values + 1] = ("%.2f"):format(reading(monster, "monster_partners").value)
    scene.monster(9, partners)
  end
  equal(table.concat(values, " "), "0.00 0.80 0.90 1.00 1.00")
end)

reeve.test("once at its partner it fights, and does not shuttle", function(world)
  scene.player()
  monster_at(1, 0, { hp = 5 })
  scene.monster(6, 0)
  world:advance(150)
  equal(#scene.actions("walk"), 8)
  assert(#scene.actions("cast") > 0)
end)

reeve.test("it fights when there is no path to a partner", function(world)
  scene.player()
  local monster = monster_at(1, 0, { hp = 5 })
  scene.monster(9, 0)
  scene.wall_in(9, 0)
  world:advance(100)
  equal(choice(monster).option, "attack")
  equal(#scene.events("intent_dropped"), 1)
end)

reeve.test("a monster that the host moves bites as soon as it is in reach", function(world)
  scene.player()
  local monster = scene.spawn("hosted_monster", 9, 0)
  world:advance(30)
  equal(#scene.actions("walk"), 1)
  monster:teleport(1, 0, 0)
  world:advance(DECISION + 4)
  equal(#scene.actions("cast"), 1)
end)

reeve.test("a kind with no utility set is passive", function(world)
  scene.player()
  scene.monster(1, 0)
  world:advance(50)
  equal(scene.timeline(), "")
end)
