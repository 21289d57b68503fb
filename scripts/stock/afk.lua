-- Auto-play: picks the nearest thing that the actor's settings allow, and queues intents for it.
local reeve = require("reeve")
local avoid = require("reeve.avoid")
local skills = require("reeve.skills")
local targets = require("reeve.targets")

local REST = "afk rest"
local REST_TICKS = 10
local MAX_RADIUS = 64

---@class reeve.AfkJob
---@field setting string The attribute that allows it.
---@field intent string
---@field tag? string What it looks for. Left out: ore.
---@field fits? fun(other: reeve.Actor): boolean Which of those with the tag will do.
---@field patience integer How often it is tried on one thing that shows no change.

local alive, lifeless = targets.is_alive, targets.can_be_gathered

---Of two things equally near, the earlier job's is chosen.
---@type reeve.AfkJob[]
local JOBS = {
  { setting = "afk_fight", intent = "launch", tag = "monster", fits = alive, patience = 20 },
  { setting = "afk_dig", intent = "dig", tag = "carcass", fits = lifeless, patience = 3 },
  { setting = "afk_loot", intent = "corpse", tag = "corpse", fits = lifeless, patience = 2 },
  { setting = "afk_loot", intent = "corpse", tag = "drop", fits = lifeless, patience = 2 },
  { setting = "afk_mine", intent = "mining", patience = 20 },
}

-- A thing that is fewer than n cells away along each axis is nearer than this times n in a line.
local CELL_DIAGONAL = 1.74

-- Filled in for each search, so that looking around makes no garbage.
local target_search, vein_search = {}, { block = "ore" }

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
---@return boolean
local function is_worth_trying(actor, job, goal)
  return not avoid.is_marked(actor, "unreachable", goal)
    and not avoid.is_marked(actor, job.intent, goal)
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@return fun(other: reeve.Actor): boolean
local function unmarked_targets(actor, job)
  return function(other)
    return job.fits(other) and is_worth_trying(actor, job, { target = other })
  end
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@return fun(x: integer, y: integer, z: integer): boolean
local function unmarked_veins(actor, job)
  return function(x, y, z)
    return is_worth_trying(actor, job, { x = x, y = y, z = z })
  end
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param radius integer
---@param to_beat number Nothing need be found that is as many cells away.
---@param has_marks boolean
---@return reeve.Actor|reeve.Point|nil
local function find(actor, job, radius, to_beat, has_marks)
  if job.tag then
    local reach = to_beat * CELL_DIAGONAL
    target_search.tag, target_search.radius = job.tag, reach < radius and reach or radius
    target_search.where = has_marks and unmarked_targets(actor, job) or job.fits
    return reeve.world:nearest(actor, target_search)
  end
  vein_search.radius = math.min(radius, to_beat)
  vein_search.where = has_marks and unmarked_veins(actor, job) or nil
  return reeve.world:nearest_block(actor, vein_search)
end

---A kind that borrows this controller need not declare the settings.
---@param actor reeve.Actor
---@return reeve.AfkJob? job
---@return reeve.Record? goal
---@return number distance
local function choose(actor)
  local radius = math.floor(math.min(actor:attr_or("afk_radius", 16), MAX_RADIUS))
  local has_marks = avoid.has_marks(actor)
  local best_job, best, best_distance = nil, nil, math.huge
  for index = 1, #JOBS do
    local job = JOBS[index]
    local found = best_distance > 0
      and actor:attr_or(job.setting, true)
      and find(actor, job, radius, best_distance, has_marks)
    local distance = found and actor:distance_to(found) or math.huge
    if distance < best_distance then
      best_job, best, best_distance = job, found, distance
    end
  end
  local goal = best_job and best_job.tag and { target = best } or best --[[@as reeve.Record?]]
  return best_job, goal, best_distance
end

---@return reeve.Skill[]
local function sort_skills()
  local list = {}
  for _, skill in pairs(skills.by_name) do
    if skill.afk_priority then
      list[#list + 1] = skill
    end
  end
  table.sort(list, function(a, b)
    if a.afk_priority ~= b.afk_priority then
      return a.afk_priority > b.afk_priority
    end
    return a.name < b.name
  end)
  return list
end

-- Sorted at the first attack, when all mods have declared theirs.
---@type reeve.Skill[]?
local skills_by_priority

---With no skill ready the actor waits, instead of leaving a fight for something further away.
---@param actor reeve.Actor
---@param target reeve.Actor
local function attack(actor, target)
  skills_by_priority = skills_by_priority or sort_skills()
  for index = 1, #skills_by_priority do
    local name = skills_by_priority[index].name
    local intent = actor:cooldown(name) == 0 and { label = name, target = target }
    if intent and skills.aim(actor, intent) then
      actor:intend("launch", intent)
      return
    end
  end
  actor:cooldown(REST, REST_TICKS)
end

---@param goal reeve.Record
---@return reeve.Actor|string
local function try_key(goal)
  return goal.target or avoid.key(goal)
end

---Counts one more try in a row at a goal. The count starts again if the target has lost `hp`.
---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
---@return integer tries
local function count_try(actor, job, goal)
  local state = actor:state()
  local key = try_key(goal)
  local hp = goal.target and goal.target:attr_or("hp", 0) or 0
  if state.key ~= key or state.intent ~= job.intent or hp < state.hp then
    state.key, state.intent, state.tries = key, job.intent, 0
  end
  state.hp, state.tries = hp, state.tries + 1
  return state.tries
end

---A host that removes remains on `action_done` can only do so after this tick's decisions.
---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
---@param completed string
---@return boolean
local function may_be_used_up(actor, job, goal, completed)
  if completed ~= "dig" and completed ~= "loot" then
    return false
  end
  local state = actor:state()
  return state.intent == job.intent and state.key == try_key(goal)
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
---@param distance number
local function pursue(actor, job, goal, distance)
  local is_fight = job.intent == "launch"
  if not is_fight and distance > 1 then
    goal.value = 1
    actor:intend("move", goal)
  elseif count_try(actor, job, goal) > job.patience then
    avoid.mark(actor, job.intent, goal)
    actor:state().key = nil
  elseif is_fight then
    attack(actor, goal.target)
  else
    actor:intend(job.intent, goal)
  end
end

reeve.controller({
  name = "afk",
  when = "afk",
  update = function(actor, completed)
    -- A round can fail with a skill still queued, when the walk for the one before it was blocked.
    if actor:cooldown(REST) > 0 or targets.is_dead(actor) or actor:intent("launch") then
      return
    end
    local job, goal, distance = choose(actor)
    if not (job and goal) then
      actor:cooldown(REST, REST_TICKS)
    elseif not may_be_used_up(actor, job, goal, completed) then
      pursue(actor, job, goal, distance)
    end
  end,
})
