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
---@field patience integer How often it is tried on one thing that shows no change.

---Of two things equally near, the earlier job's is chosen.
---@type reeve.AfkJob[]
local JOBS = {
  { setting = "afk_fight", intent = "launch", tag = "monster", patience = 20 },
  { setting = "afk_dig", intent = "dig", tag = "carcass", patience = 3 },
  { setting = "afk_loot", intent = "corpse", tag = "corpse", patience = 2 },
  { setting = "afk_loot", intent = "corpse", tag = "drop", patience = 2 },
  { setting = "afk_mine", intent = "mining", patience = 20 },
}

---A kind that borrows this controller need not declare the settings.
---@param actor reeve.Actor
---@param name string
---@param default any
---@return any
local function setting(actor, name, default)
  if actor:has(name) then
    return actor[name]
  end
  return default
end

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
---@param radius integer
---@return reeve.Record?
local function nearest_target(actor, job, radius)
  local target = reeve.world:nearest(actor, {
    radius = radius,
    tag = job.tag,
    where = function(other)
      local fits = job.intent == "launch" and not targets.is_dead(other)
        or job.intent ~= "launch" and targets.can_be_gathered(other)
      return fits and is_worth_trying(actor, job, { target = other })
    end,
  })
  return target and { target = target }
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param radius integer
---@return reeve.Record?
local function nearest_vein(actor, job, radius)
  local cell = reeve.world:nearest_block(actor, {
    block = "ore",
    radius = radius,
    where = function(x, y, z)
      return is_worth_trying(actor, job, { x = x, y = y, z = z })
    end,
  })
  return cell and { x = cell.x, y = cell.y, z = cell.z }
end

---@param actor reeve.Actor
---@return reeve.AfkJob? job
---@return reeve.Record goal
local function choose(actor)
  local radius = math.floor(math.min(setting(actor, "afk_radius", 16), MAX_RADIUS))
  local best_job, best_goal, best_distance = nil, {}, math.huge
  for _, job in ipairs(JOBS) do
    if setting(actor, job.setting, true) then
      local goal
      if job.tag then
        goal = nearest_target(actor, job, radius)
      else
        goal = nearest_vein(actor, job, math.min(radius, best_distance))
      end
      if goal and actor:distance_to(goal) < best_distance then
        best_job, best_goal, best_distance = job, goal, actor:distance_to(goal)
      end
    end
  end
  return best_job, best_goal
end

---@return reeve.Skill[]
local function skills_by_priority()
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

---With no skill ready the actor waits, instead of leaving a fight for something further away.
---@param actor reeve.Actor
---@param target reeve.Actor
local function attack(actor, target)
  for _, skill in ipairs(skills_by_priority()) do
    local intent = { label = skill.name, target = target }
    if skills.aim(actor, intent) then
      actor:intend("launch", intent)
      return
    end
  end
  actor:cooldown(REST, REST_TICKS)
end

---@param job reeve.AfkJob
---@param goal reeve.Record
---@return string
local function try_key(job, goal)
  return job.intent .. " " .. avoid.key(goal)
end

---Counts one more try in a row at a goal. The count starts again if the target has lost `hp`.
---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
---@return integer tries
local function count_try(actor, job, goal)
  local state = actor:state()
  local key = try_key(job, goal)
  local hp = goal.target and goal.target:has("hp") and goal.target.hp or 0
  if state.key ~= key or hp < state.hp then
    state.key, state.tries = key, 0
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
  return (completed == "dig" or completed == "loot") and actor:state().key == try_key(job, goal)
end

---@param actor reeve.Actor
---@param job reeve.AfkJob
---@param goal reeve.Record
local function pursue(actor, job, goal)
  local is_fight = job.intent == "launch"
  if not is_fight and actor:distance_to(goal) > 1 then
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
    local job, goal = choose(actor)
    if not job then
      actor:cooldown(REST, REST_TICKS)
    elseif not may_be_used_up(actor, job, goal, completed) then
      pursue(actor, job, goal)
    end
  end,
})
