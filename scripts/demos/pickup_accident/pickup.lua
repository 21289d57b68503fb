-- The mistake: a pickup with no `needs`, in slot 1. It is asked first in every decision, and wins
-- whenever a drop is in sight. This file also works alone, as a mod on top of another demo.
local reeve = require("reeve")

local SIGHT = 12
local PICKUP_TICKS = 6

reeve.behavior({
  name = "pickup",
  insert = { into = "player", before = "klaunch" },
  update = function(actor)
    local drop = reeve.world:nearest(actor, { tag = "drop", radius = SIGHT })
    if not drop then
      return reeve.FAILURE, "no drop in sight"
    elseif actor:distance_to(drop) <= 1 then
      actor:act("loot", { target = drop, ticks = PICKUP_TICKS })
      return reeve.SUCCESS
    end
    local progress, reason = actor:step_toward({ target = drop, value = 1 })
    return progress == "blocked" and reeve.FAILURE or reeve.RUNNING, reason
  end,
})
