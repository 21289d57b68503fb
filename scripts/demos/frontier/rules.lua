-- Shrinks a village and its day, so that all of it shows in 400 ticks.
local reeve = require("reeve")
require("reeve.demo_rules")

reeve.village_rules({
  day_ticks = 400,
  gather_at = 90,
  work_again_at = 140,
  home_at = 140,
  bed_at = 180,
  nitwit_up_at = 30,
  nitwit_home_at = 160,
  nitwit_bed_at = 200,
  childhood_ticks = 400,
  breed_interval = 100,
  breed_food = 2,
  breed_ban_ticks = 200,
  cat_interval = 150,
  dweller_interval = 5,
  dweller_jitter = 5,
  claim_interval = 5,
  bounds_radius = 12,
  difficulty = 1,
  easy_waves = 1,
  wave_delay = 20,
  raid_margin = 2,
  raid_ticks = 1200,
})

reeve.extend({ kind = "villager", attrs = { shift_ticks = 20, step_ticks = 4 }, override = true })
