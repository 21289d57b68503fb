-- The scan workload of mods/scan.lua in plain Lua, with no fault isolation, budget or trace.
-- luacheck: globals Status
local variant = ...

local SLOTS = 7
local actors = {}
local tick = 0

local function controller(actor)
  if (actor.id + 2 * tick) % 10 == 0 then
    actor.intents[6] = true
    return true
  end
end

local deciders = {}

-- Behaviours are objects, statuses come from a global table, and both rounds ask every slot.
function deciders.plain()
  _G.Status = { Success = 1, Failure = 2, Running = 3 }
  local Behavior = {}
  Behavior.__index = Behavior

  function Behavior:Update(actor)
    if not actor.intents[self.slot] then
      return Status.Failure
    end
    actor.tally = (actor.tally + actor.power * self.slot + actor.x) % 1000003
    actor.intents[self.slot] = false
    return Status.Success
  end

  local selector = { behaviors = {} }
  for slot = 1, SLOTS do
    selector.behaviors[slot] = setmetatable({ slot = slot }, Behavior)
  end

  function selector:Scan(actor)
    for _, behavior in ipairs(self.behaviors) do
      local status = behavior:Update(actor)
      if status == Status.Success or status == Status.Running then
        return status
      end
    end
    return Status.Failure
  end

  return function(actor)
    if selector:Scan(actor) == Status.Failure then
      controller(actor)
      selector:Scan(actor)
    end
  end
end

local function local_behaviors()
  local behaviors = {}
  for slot = 1, SLOTS do
    behaviors[slot] = function(actor)
      if not actor.intents[slot] then
        return 2
      end
      actor.tally = (actor.tally + actor.power * slot + actor.x) % 1000003
      actor.intents[slot] = false
      return 1
    end
  end
  return behaviors
end

-- The same with local functions and literal statuses.
function deciders.tuned()
  local behaviors = local_behaviors()
  local function scan(actor)
    for slot = 1, SLOTS do
      if behaviors[slot](actor) ~= 2 then
        return true
      end
    end
  end
  return function(actor)
    if not scan(actor) then
      controller(actor)
      scan(actor)
    end
  end
end

-- A behaviour is called only when its intent is pending.
function deciders.gated()
  local behaviors = local_behaviors()
  local function scan(actor)
    local intents = actor.intents
    for slot = 1, SLOTS do
      if intents[slot] and behaviors[slot](actor) ~= 2 then
        actor.has_input = false
        return true
      end
    end
  end
  return function(actor)
    if not (actor.has_input and scan(actor)) and controller(actor) then
      scan(actor)
    end
  end
end

local decide = deciders[variant]()

local function deliver(turn, slot)
  for id = (turn + tick) % 20 + 1, #actors, 20 do
    local actor = actors[id]
    actor.intents[slot] = true
    actor.has_input = true
  end
end

local baseline = {}

function baseline.spawn(count)
  for id = 1, math.floor(count) do
    local intents = { false, false, false, false, false, false, false }
    actors[id] = { id = id, x = id, tally = 0, power = 3, intents = intents, has_input = false }
  end
end

function baseline.advance(ticks)
  for _ = 1, ticks do
    tick = tick + 1
    deliver(0, 3)
    deliver(10, 3)
    deliver(3, 1)
    deliver(16, 6)
    for id = 1, #actors do
      decide(actors[id])
    end
  end
end

function baseline.result()
  local sum = 0
  for _, actor in ipairs(actors) do
    sum = sum + actor.tally
  end
  return sum
end

return baseline
