-- The pickup behaviour of the known accident, for any place in the player's selector.
local reeve = require("reeve")
local scene = require("scene")

local pickup = {}

local function drop_in_sight(actor)
  return reeve.world:nearest(actor, { tag = "drop" })
end

function pickup.declare(insert, needs)
  insert.into = "player"
  reeve.behavior({
    name = "pickup",
    needs = needs,
    insert = insert,
    update = function(actor)
      if not drop_in_sight(actor) or (needs and not actor:take(needs)) then
        return reeve.FAILURE
      end
      actor:act("pickup", { ticks = 3 })
      return reeve.SUCCESS
    end,
  })

  reeve.test("it does not get past the stall guard", function(world)
    scene.spawn("test_drop", 1, 0)
    local hero = scene.player({ stall = true })
    world:advance(20)
    scene.equal(scene.timeline(), "")
    hero.stall = false
    world:advance(1)
    scene.equal(scene.timeline(), "pickup 21")
  end)
end

-- How many casts follow from one click, made while picking up with a drop in sight throughout.
function pickup.casts_after(intent)
  local hero = scene.player()
  scene.spawn("test_drop", 1, 0)
  reeve.world:advance(1)
  scene.equal(hero.action, "pickup")
  hero:intend(intent, { label = "strike", target = scene.monster(0, 1) })
  reeve.world:advance(100)
  return #scene.actions("cast")
end

return pickup
