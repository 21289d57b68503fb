-- Two villagers and a few beds. Each morning there are more beds, and on the sixth a player brings
-- a bad omen. A day is 2,400 ticks here, a tenth of the usual.
local reeve = require("reeve")
require("reeve.demo_rules")

local DAY = 2400
local FIRST_BEDS, BEDS_A_DAY, MOST_BEDS = 4, 6, 22
local RAID_DAY = 6
local JOB_SITES = { "composter", "barrel", "loom", "lectern", "smoker", "grindstone" }

reeve.village_rules({
  day_ticks = DAY,
  gather_at = 800,
  work_again_at = 1000,
  home_at = 1100,
  bed_at = 1200,
  nitwit_up_at = 200,
  nitwit_home_at = 1300,
  nitwit_bed_at = 1400,
  childhood_ticks = DAY,
  breed_interval = 60,
  breed_ban_ticks = 360,
  cat_interval = 120,
  golem_odds = 700,
  trader_interval = DAY,
  trader_stay_ticks = 2 * DAY,
  difficulty = 1,
})

reeve.extend({ kind = "villager", attrs = { shift_ticks = 20 }, override = true })

---@param beds integer How many there are to be in all. Each has a job site.
local function build_up_to(beds)
  local world = reeve.world
  for index = 0, beds - 1 do
    local x, row = index % 8 * 3 - 10, math.floor(index / 8) * 3
    world:set_block(x, 0, 4 + row, "bed")
    world:set_block(x, 0, -4 - row, JOB_SITES[index % #JOB_SITES + 1])
  end
  world:search_pois(0, 0, 0)
end

---@param text string
local function report(text)
  print(("day %d: %s"):format(math.floor(reeve.world:now() / DAY) + 1, text))
end

---@param village reeve.Village
---@return string
local function census(village)
  local counts = {}
  for index, what in ipairs({ "villagers", "beds", "golems", "cats" }) do
    counts[index] = village:count(what) .. " " .. what
  end
  return table.concat(counts, ", ")
end

reeve.on("start", function()
  local world = reeve.world
  world:set_block(0, 0, 0, "bell")
  build_up_to(FIRST_BEDS)
  world:spawn("villager", { x = -2, y = 0, z = 1 })
  world:spawn("villager", { x = 2, y = 0, z = 1 })
end)

reeve.every(DAY, function()
  local world = reeve.world
  local village, days_gone = world:villages()[1], math.floor(world:now() / DAY)
  report(village and census(village) or "the village is gone")
  build_up_to(math.min(MOST_BEDS, FIRST_BEDS + days_gone * BEDS_A_DAY))
  if days_gone + 1 == RAID_DAY then
    world:spawn("player", { x = 1, y = 0, z = 1, afk = true, bad_omen = true })
  end
end)

reeve.on("stock_raid_started", function(e)
  report(("a raid of %d waves begins"):format(e.value))
end)

reeve.on("stock_raid_wave", function(e)
  report(("wave %d comes"):format(e.value))
end)

reeve.on("stock_raid_ended", function(e)
  report("the raid is " .. e.label)
end)
