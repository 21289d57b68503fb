-- The boss's two moves of several steps. Each gives a warning first.
local reeve = require("reeve")
local sequence = require("reeve.sequence")

---A step that is one action, named as the step is.
---@param action string
---@param ticks integer
---@return reeve.SequenceStep
local function perform(action, ticks)
  return {
    name = action,
    update = function(boss)
      boss:act(action, { ticks = ticks })
      return reeve.SUCCESS
    end,
  }
end

reeve.intent({ name = "summon", capacity = 1 })
reeve.behavior(sequence.of({
  name = "summon",
  needs = "summon",
  interrupts = true,
  steps = { perform("roar", 10), perform("summon", 10) },
}))

reeve.intent({ name = "erupt", capacity = 1 })
reeve.behavior(sequence.of({
  name = "erupt",
  needs = "erupt",
  interrupts = true,
  steps = { perform("rumble", 20), perform("erupt", 4), perform("pant", 16) },
}))
