-- Makes a behaviour out of named steps. Its progress is plain data in `actor:state()` and goes by
-- the steps' names, so it outlives a save, and a reload that adds, removes or edits steps.
local reeve = require("reeve")

local sequence = {}

---@class reeve.SequenceStep
---@field name string
---@field update fun(actor: reeve.Actor, run: reeve.Run, completed: string?): reeve.Status, string?

---@class reeve.SequenceDef: reeve.Declaration
---@field steps reeve.SequenceStep[]
---@field needs? string|string[]
---@field interrupts? boolean
---@field exit? fun(actor: reeve.Actor, reason: reeve.ExitReason, run: reeve.Run)
---@field insert? { into: string, after?: string, before?: string }

---The intent that began a run, on which steps may keep plain data of their own.
---@class reeve.Run: reeve.Record
---@field [string] any

---@class reeve.Progress
---@field run reeve.Run
---@field done table<string, boolean> By step name.
---@field step? string The step that last answered Running.
---@field action? string The action that must end before the next step.

---@param steps any
---@return string?
local function fault_of_steps(steps)
  if type(steps) ~= "table" or #steps == 0 then
    return '"steps" must be a list of at least one step'
  end
  local seen = {}
  for index, step in ipairs(steps) do
    if type(step) ~= "table" or type(step.name) ~= "string" or type(step.update) ~= "function" then
      return ('step %d needs a "name" and an "update" function'):format(index)
    elseif seen[step.name] then
      return ('two steps are named "%s"'):format(step.name)
    end
    seen[step.name] = true
  end
end

---@param actor reeve.Actor
---@param needs? string|string[]
---@return reeve.Progress? progress Nil if it needs an intent and there is none.
local function begin(actor, needs)
  local kinds = type(needs) == "string" and { needs } or needs or {}
  ---@cast kinds string[]
  for _, kind in ipairs(kinds) do
    local intent = actor:take(kind)
    if intent then
      return { run = intent, done = {} }
    end
  end
  return #kinds == 0 and { run = {}, done = {} } or nil
end

---The step under way or, if there is none by that name, the one after the last that is done.
---@param steps reeve.SequenceStep[]
---@param progress reeve.Progress
---@return integer
local function next_index(steps, progress)
  local last_done = 0
  for index, step in ipairs(steps) do
    if step.name == progress.step then
      return index
    elseif progress.done[step.name] then
      last_done = index
    end
  end
  return last_done + 1
end

---Runs steps until one has to wait.
---@param steps reeve.SequenceStep[]
---@param actor reeve.Actor
---@param progress reeve.Progress
---@param completed? string
---@return reeve.Status
---@return string? reason
local function advance(steps, actor, progress, completed)
  if progress.action and not completed then
    return reeve.RUNNING
  elseif progress.action and completed ~= progress.action then
    return reeve.FAILURE, ("%s ended as %s"):format(progress.action, completed)
  end
  progress.action = nil
  for index = next_index(steps, progress), #steps do
    local step = steps[index]
    progress.step = step.name
    local status, reason = step.update(actor, progress.run, completed)
    if status ~= reeve.SUCCESS then
      return status, reason or step.name
    elseif not actor:is_valid() or actor:state().progress ~= progress then
      return reeve.SUCCESS, step.name -- The step despawned the actor, or changed its map.
    end
    progress.done[step.name], progress.step, progress.action = true, nil, actor.action
    if progress.action then
      return reeve.RUNNING, reason or step.name
    end
  end
  return reeve.SUCCESS
end

---@param def reeve.SequenceDef
---@param actor reeve.Actor
---@param completed? string
---@return reeve.Status
---@return string? reason
local function update(def, actor, completed)
  local state, is_running = actor:state(), actor.behavior == def.name
  if not (is_running and state.progress) then
    state.progress = begin(actor, def.needs)
  end
  if not state.progress then
    return reeve.FAILURE, "nothing asked"
  end
  local status, reason = advance(def.steps, actor, state.progress, completed)
  if not is_running and status ~= reeve.RUNNING then
    state.progress = nil -- No `exit` follows.
  end
  return status, reason
end

---Turns a declaration with `steps` into one for `reeve.behavior`, which checks its other fields.
---@param def reeve.SequenceDef
---@return reeve.BehaviorDef
function sequence.of(def)
  local behavior = {}
  for field, value in pairs(def) do
    behavior[field] = value
  end
  local fault = behavior.update and 'it has "steps" in place of "update"'
    or def.exit ~= nil and type(def.exit) ~= "function" and '"exit" must be a function'
    or fault_of_steps(def.steps)
  if fault then
    error(('sequence "%s": %s'):format(tostring(def.name), fault), 2)
  end
  behavior.steps = nil
  function behavior.update(actor, completed)
    return update(def, actor, completed)
  end
  function behavior.exit(actor, reason)
    local state = actor:state()
    local progress = state.progress
    state.progress = nil
    if def.exit then
      def.exit(actor, reason, progress and progress.run or {})
    end
  end
  return behavior
end

return sequence
