-- Assertions, and short ways to declare a set and watch it decide.
local reeve = require("reeve")

local probe = {}

function probe.same(got, wanted)
  if got ~= wanted then
    error(("got %s, not %s"):format(tostring(got), tostring(wanted)), 2)
  end
end

function probe.near(got, wanted, margin)
  local is_near = math.abs(got - wanted) <= (margin or 1e-6)
  if not is_near then
    error(("got %.9g, not %.9g"):format(got, wanted), 2)
  end
end

---`fn(...)` must raise an error that contains `text`.
function probe.raises(text, fn, ...)
  local ok, message = pcall(fn, ...)
  if ok or not tostring(message):find(text, 1, true) then
    error(("got %s, not an error with: %s"):format(tostring(message), text), 2)
  end
end

---Declares considerations that read the fields of their own names.
function probe.fields(...)
  for _, name in ipairs({ ... }) do
    reeve.consideration({ name = name, input = name })
  end
end

---An action that notes its word and the tick, as in "eat@3".
function probe.noting(word)
  return function(actor)
    actor.memory.notes = actor.memory.notes or {}
    table.insert(actor.memory.notes, word .. "@" .. reeve.world:now())
  end
end

function probe.notes(actor)
  return table.concat(actor.memory.notes or {}, " ")
end

---Declares a set, and a kind of the same name that has it and the attributes a, b and c, all 0.
---An option without an action notes its name.
function probe.brain(set)
  for _, option in ipairs(set.options) do
    option.action = option.action or probe.noting(option.name)
  end
  reeve.utility(set)
  reeve.kind({ name = set.name, utility = set.name, attrs = { a = 0, b = 0, c = 0 } })
end

---The last decision of the actor's first set.
function probe.choice(actor)
  return actor:explain().choices[1]
end

---While loading: returns a list that events of that name are added to.
function probe.listen(name)
  local heard = {}
  reeve.on(name, function(e)
    heard[#heard + 1] = e
  end)
  return heard
end

return probe
