-- The cure: a controller decides to pick up, and the behaviour is asked only with that intent
-- pending. The controller runs when nothing else wants the actor, and a click discards its intent.
local reeve = require("reeve")
local avoid = require("reeve.avoid")

local SIGHT = 12
local PICKUP_TICKS = 6

reeve.intent({ name = "pickup" })

reeve.controller({
  name = "spot_drops",
  update = function(actor)
    local drop = reeve.world:nearest(actor, {
      tag = "drop",
      radius = SIGHT,
      where = function(other)
        return not avoid.is_marked(actor, "unreachable", { target = other })
      end,
    })
    if drop and actor:distance_to(drop) <= 1 then
      actor:intend("pickup", { target = drop })
    elseif drop then
      actor:intend("move", { target = drop })
    end
  end,
})

reeve.extend({ selector = "player", auto = "spot_drops" })

reeve.behavior({
  name = "pickup",
  needs = "pickup",
  insert = { into = "player", after = "corpse" },
  update = function(actor)
    local intent = actor:intent("pickup")
    local drop = intent and intent.target
    if not (drop and drop:is_valid() and actor:distance_to(drop) <= 1) then
      actor:discard("pickup", "no drop in reach")
      return reeve.FAILURE, "no drop in reach"
    end
    actor:take("pickup")
    actor:act("loot", { target = drop, ticks = PICKUP_TICKS })
    return reeve.SUCCESS
  end,
})
