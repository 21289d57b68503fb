-- The stock blocks, beside the built-in `air` and `stone`.
local reeve = require("reeve")

local JOB_SITES = {
  "barrel",
  "blast_furnace",
  "brewing_stand",
  "cartography_table",
  "cauldron",
  "composter",
  "fletching_table",
  "grindstone",
  "lectern",
  "loom",
  "smithing_table",
  "smoker",
  "stonecutter",
}

reeve.block({ name = "water", solid = false, passable = false })
reeve.block({ name = "ore" })
reeve.block({ name = "bed" })
reeve.block({ name = "bell" })

for _, name in ipairs(JOB_SITES) do
  reeve.block({ name = name })
end
