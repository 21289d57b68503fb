-- Builds villages for the tests, and records what happens in them.
local reeve = require("reeve")

local town = {}

local events = {}

for _, name in ipairs({
  "action",
  "intent_dropped",
  "poi_lost",
  "villager_born",
  "stock_omen_check",
  "stock_raid_started",
  "stock_raid_wave",
  "stock_raid_wave_cleared",
  "stock_raid_ended",
  "stock_trader_arrived",
}) do
  reeve.on(name, function(e)
    local key = name == "action" and e.action or name
    events[key] = events[key] or {}
    table.insert(events[key], {
      tick = reeve.world:now(),
      actor = e.actor,
      target = e.target,
      label = e.label,
      value = e.value,
      reason = e.reason,
    })
  end)
end

reeve.kind({ name = "resident", dweller = "villager" })
reeve.kind({
  name = "parent",
  dweller = "villager",
  attrs = { food = 12, child = false, nitwit = false },
})
reeve.kind({ name = "dummy", extends = "monster", utility = {} })

-- The events of a name, or the starts of an action.
function town.seen(name)
  return events[name] or {}
end

function town.equal(actual, expected)
  if actual ~= expected then
    error(("expected <%s>, got <%s>"):format(tostring(expected), tostring(actual)), 2)
  end
end

-- Beds stand in rows of 14 from (x, 0, z), two cells apart. Takes one tick.
function town.found(beds, x, z)
  local world = reeve.world
  x, z = x or 0, z or 0
  for index = 0, beds - 1 do
    world:set_block(x + index % 14, 0, z + math.floor(index / 14) * 2, "bed")
  end
  world:search_pois(x, 0, z)
  world:advance(1)
  return world:village_near({ x = x, y = 0, z = z })
end

function town.settle(village, kind, fields)
  local x, y, z = village:anchor()
  fields = fields or {}
  fields.x, fields.y, fields.z = fields.x or x, y, fields.z or z - 1
  local dweller = reeve.world:spawn(kind, fields)
  village:admit(dweller)
  return dweller
end

function town.give(villager, block, x, y, z)
  reeve.world:set_block(x, y, z, block)
  assert(villager.village:claim(villager, x, y, z))
end

function town.advance_to(tick)
  reeve.world:advance(tick - reeve.world:now())
end

function town.advance_until(condition, limit)
  for _ = 1, limit do
    if condition() then
      return
    end
    reeve.world:advance(1)
  end
  error("it did not happen in " .. limit .. " ticks", 2)
end

function town.holds(village, actor, margin)
  local x0, _, z0, x1, _, z1 = village:bounds()
  margin = margin or 0
  return actor.x >= x0 - margin
    and actor.x <= x1 + margin
    and actor.z >= z0 - margin
    and actor.z <= z1 + margin
end

return town
