-- A raid from its start to its end. What it has come to is kept in `village.storage.stock_raid`.
local reeve = require("reeve")
local dwellers = require("reeve.village.dwellers")
local waves = require("reeve.village.waves")

local raids = {}

local WAVE_RULES = { "easy_waves", "normal_waves", "hard_waves" }

---@class reeve.Raid
---@field wave integer How many waves have come.
---@field raiders reeve.Actor[] Those of the last.
---@field next_wave_at? integer Nil while a wave is fought.

---@param village reeve.Village
---@param event string
---@param record reeve.Record
local function announce(village, event, record)
  record.x, record.y, record.z = village:anchor()
  record.data = { village = village.id }
  reeve.world:emit(event, record)
end

---@return integer
local function wave_count()
  return reeve.world:village_rule(WAVE_RULES[reeve.world:village_rule("difficulty")])
end

---@param raid reeve.Raid
local function await_wave(raid)
  raid.next_wave_at = reeve.world:now() + reeve.world:village_rule("wave_delay")
end

---Ends a raid, if there is one. The raiders that still live leave.
---@param village reeve.Village
---@param outcome string
function raids.finish(village, outcome)
  local raid = village.storage.stock_raid
  if not raid then
    return
  end
  village.storage.stock_raid = nil
  if village:is_valid() then
    village:end_raid()
  end
  for _, raider in ipairs(raid.raiders) do
    if dwellers.is_alive(raider) then
      raider:despawn()
    end
  end
  announce(village, "stock_raid_ended", { label = outcome, value = raid.wave })
end

---@param village reeve.Village
---@param cause? reeve.Actor
---@return boolean started False if a raid is under way, or there is nobody to raid.
function raids.start(village, cause)
  if village.raid_ends or #dwellers.living_villagers(village) == 0 then
    return false
  end
  raids.finish(village, "called off") -- One that `village:end_raid` stopped.
  local raid = { wave = 0, raiders = {} }
  await_wave(raid)
  village.storage.stock_raid = raid
  village:start_raid()
  announce(village, "stock_raid_started", { actor = cause, value = wave_count() })
  return true
end

---A wave of which nobody could be spawned is tried again after another delay.
---@param village reeve.Village
---@param raid reeve.Raid
local function send_wave(village, raid)
  await_wave(raid)
  if waves.spawn(raid.wave + 1, village, raid.raiders) then
    raid.wave, raid.next_wave_at = raid.wave + 1, nil
    announce(village, "stock_raid_wave", { value = raid.wave })
  end
end

---@param raid reeve.Raid
---@return boolean
local function is_wave_dead(raid)
  for _, raider in ipairs(raid.raiders) do
    if dwellers.is_alive(raider) then
      return false
    end
  end
  return not raid.next_wave_at
end

---Leaves alone a raid that another script began with `village:start_raid`.
---@param village reeve.Village
function raids.advance(village)
  local raid, now = village.storage.stock_raid, reeve.world:now()
  if not raid then
    return
  elseif village:count("beds") == 0 or #dwellers.living_villagers(village) == 0 then
    raids.finish(village, "lost")
  elseif is_wave_dead(raid) and raid.wave >= wave_count() then
    raids.finish(village, "won")
  elseif now >= (village.raid_ends or now) then
    raids.finish(village, "timed out")
  elseif is_wave_dead(raid) then
    raid.raiders = {}
    await_wave(raid)
    announce(village, "stock_raid_wave_cleared", { value = raid.wave })
  elseif raid.next_wave_at and now >= raid.next_wave_at then
    send_wave(village, raid)
  end
end

return raids
