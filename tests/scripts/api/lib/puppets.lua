-- Behaviours and controllers that do what a test tells them to, and note each call.
local reeve = require("reeve")

local puppets = {
  plans = {}, -- Name -> its update. Without one a puppet takes its intent and fails.
  asked = {}, -- "name completed"
  exits = {}, -- "name reason"
}

local function note(list, name, detail)
  list[#list + 1] = name .. " " .. tostring(detail)
end

---Declares a behaviour that needs the intent of its own name, unless `def.needs` says otherwise.
---With `needs = false` it is always asked.
function puppets.behavior(name, def)
  def = def or {}
  reeve.intent({ name = name })
  def.name = name
  def.needs = def.needs == nil and name or def.needs or nil
  def.update = function(actor, completed)
    note(puppets.asked, name, completed)
    if puppets.plans[name] then
      return puppets.plans[name](actor, completed)
    end
    actor:take(name)
    return reeve.FAILURE, "no plan"
  end
  def.exit = function(_, reason)
    note(puppets.exits, name, reason)
  end
  reeve.behavior(def)
end

function puppets.controller(name, def)
  def.name = name
  def.update = function(actor, completed)
    note(puppets.asked, name, completed)
    if puppets.plans[name] then
      puppets.plans[name](actor, completed)
    end
  end
  reeve.controller(def)
end

---Makes a behaviour take its intent and answer `status`. With `ticks` it starts an action first.
function puppets.answer(name, status, ticks)
  puppets.plans[name] = function(actor)
    actor:take(name)
    if ticks then
      actor:act(name, { ticks = ticks })
    end
    return status
  end
end

return puppets
