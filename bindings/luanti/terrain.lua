-- Shows Luanti's map to Reeve, and notes where beds, bells and job sites come and go.
local terrain = { block_names = { "air", "stone", "water", "bed" } }

local BED_FOOT = 1 -- A bed of two nodes has the group `bed` at 1 on one, and at 2 on the other.

local block_of = {} ---@type table<string, string>
local is_named = { air = true, stone = true, water = true, bed = true }
local poi_nodes = {} ---@type string[]
local changes = {} ---@type reeve_host.Cell[]

---@return string?
local function poi_block(def)
  return def._reeve_block or (def.groups or {}).bed == BED_FOOT and "bed" or nil
end

---@return string
local function plain_block(def)
  if def.liquidtype and def.liquidtype ~= "none" then
    return "water"
  end
  local is_open = def.walkable == false or (def.groups or {}).door
  return is_open and def.name ~= "ignore" and "air" or "stone"
end

---Unlike on_placenode and on_dignode, these callbacks also see what other mods do with set_node.
local function note_changes_of(name, def)
  local function noting(previous)
    return function(pos, ...)
      changes[#changes + 1] = vector.round(pos)
      if previous then
        return previous(pos, ...)
      end
    end
  end
  minetest.override_item(name, {
    on_construct = noting(def.on_construct),
    after_destruct = noting(def.after_destruct),
  })
end

minetest.register_on_mods_loaded(function()
  for name, def in pairs(minetest.registered_nodes) do
    local block = poi_block(def)
    block_of[name] = block or plain_block(def)
    if block then
      poi_nodes[#poi_nodes + 1] = name
      note_changes_of(name, def)
    end
    if block and not is_named[block] then
      is_named[block] = true
      table.insert(terrain.block_names, block)
    end
  end
end)

---Loads what Luanti has unloaded, or a village that no player is near would seem to lose its beds.
---@return string?
function terrain.get_block(x, y, z)
  local pos = vector.new(x, y, z)
  local node = minetest.get_node_or_nil(pos)
  if not node then
    minetest.load_area(pos)
    node = minetest.get_node(pos)
  end
  return block_of[node.name]
end

---@return reeve_host.Cell[]
function terrain.list_pois(low, high)
  minetest.load_area(low, high)
  return (minetest.find_nodes_in_area(low, high, poi_nodes))
end

---@param world reeve_host.World
function terrain.report_changes(world)
  for i, pos in ipairs(changes) do
    changes[i] = nil
    world:blocks_changed(pos.x, pos.y, pos.z, pos.x, pos.y, pos.z)
    world:search_pois(pos.x, pos.y, pos.z)
  end
end

---After a crash the save is older than the map.
---@param world reeve_host.World
function terrain.recheck_pois(world)
  for _, poi in ipairs(assert(world:list_pois())) do
    local cell = poi.cell
    world:blocks_changed(cell.x, cell.y, cell.z, cell.x, cell.y, cell.z)
  end
end

return terrain
