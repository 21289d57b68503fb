-- Declared skills, and the dash, through both klaunch and launch.
local reeve = require("reeve")
local scene = require("scene")

local equal = scene.equal

reeve.skill({ name = "poke" })
reeve.skill({
  name = "meditate",
  untargeted = true,
  on_cast = function(actor)
    actor.memory.action_in_on_cast = actor.action
  end,
})
reeve.skill({
  name = "finisher",
  can = function(_, target)
    return target.hp < 10, target.hp < 20 and "not weak enough" or nil
  end,
})

for _, slot in ipairs({ "klaunch", "launch" }) do
  local function test(fact, body)
    reeve.test(slot .. ": " .. fact, body)
  end

  local function use(label, target)
    local hero = scene.player()
    hero:intend(slot, { label = label, target = target })
    reeve.world:advance(1)
    return hero
  end

  test("a skill with only a name reaches 1 cell and takes 1 tick", function()
    use("poke", scene.monster(1, 1))
    equal(scene.actions("cast")[1].ticks, 1)
  end)

  test("a target without hp counts as alive", function()
    use("poke", scene.spawn("statue", 1, 0))
    equal(scene.timeline(), "cast 1")
  end)

  test("an untargeted skill needs no target, and on_cast runs once the cast has started", function()
    equal(use("meditate").memory.action_in_on_cast, "cast")
  end)

  test("can allows a cast", function()
    use("finisher", scene.monster(1, 0, { hp = 5 }))
    equal(scene.timeline(), "cast 1")
  end)

  test("can refuses with its own reason", function()
    use("finisher", scene.monster(1, 0, { hp = 15 }))
    equal(scene.dropped(), slot .. ": not weak enough")
  end)

  test("can refuses without a reason", function()
    use("finisher", scene.monster(1, 0))
    equal(scene.dropped(), slot .. ": not allowed")
  end)

  test("a dash ends next to its target", function()
    equal(scene.position(use("dash", scene.monster(6, -3))), "5 0 -2")
    equal(scene.timeline(), "cast 1, dash_waiting 1")
    equal(#scene.events("action_cancelled"), 0)
  end)

  test("a dash at a neighbour stays put", function()
    equal(scene.position(use("dash", scene.monster(1, 0))), "0 0 0")
    equal(scene.timeline(), "cast 1, dash_waiting 1")
  end)

  test("a dash climbs a step", function(world)
    world:fill(2, 0, 0, 4, 0, 0, "stone")
    equal(scene.position(use("dash", scene.monster(4, 0, { y = 1 }))), "3 1 0")
  end)

  test("a dash into a wall fails, and still costs its cooldown", function(world)
    world:fill(3, 0, 0, 3, 1, 0, "stone")
    local hero = use("dash", scene.monster(5, 0))
    equal(scene.timeline(), "cast 1, dash_fail 1")
    assert(scene.position(hero) == "0 0 0" and hero:cooldown("dash") > 0)
  end)

  test("a dash at a target high above fails", function()
    equal(use("dash", scene.monster(3, 0, { y = 4 })).action, "dash_fail")
  end)

  for _, ending in ipairs({ "dash_waiting", "dash_fail" }) do
    test("the guard holds for one decision after " .. ending, function(world)
      world:fill(3, 0, 0, 3, 1, 0, ending == "dash_fail" and "stone" or "air")
      local hero = use("dash", scene.monster(5, 0))
      hero:intend("turn", { value = 0 })
      world:advance(scene.actions(ending)[1].ticks)
      assert(hero:explain().guard and hero:explain().idle and not hero.action)
      world:advance(1)
      equal(hero.action, "turn")
    end)
  end
end

reeve.test("a dash reaches every cell in its range on open ground", function(world)
  local pairs_of_actors = {}
  for x = -6, 6 do
    for z = -6, 6 do
      local hero, monster = scene.player(), scene.monster(x, z)
      hero:intend("klaunch", { label = "dash", target = monster })
      pairs_of_actors[#pairs_of_actors + 1] = { hero, monster }
    end
  end
  world:advance(1)
  for _, pair in ipairs(pairs_of_actors) do
    assert(pair[1].action == "dash_waiting" and pair[1]:distance_to(pair[2]) <= 1)
  end
end)
