-- A bed, a bell and a job site, for games that have none of their own.
local NODES = {
  { name = "bed", description = "Villager's bed", color = "#b03030" },
  { name = "bell", description = "Village bell", color = "#e0c040" },
  { name = "composter", description = "Composter", color = "#705030" },
}

for _, node in ipairs(NODES) do
  minetest.register_node("reeve:" .. node.name, {
    description = node.description,
    tiles = { "[combine:16x16^[noalpha^[colorize:" .. node.color .. ":255" },
    groups = { dig_immediate = 2 },
    is_ground_content = false,
    _reeve_block = node.name,
  })
end
