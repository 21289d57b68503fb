-- Keeps Reeve's state in the world's folder: a line of the actors' numbers, and then the snapshot.
local store = {}

local NAME = "reeve.save"
local PATH = minetest.get_worldpath() .. "/" .. NAME

---@param world reeve_host.World
---@param actors integer[]
function store.save(world, actors)
  local snapshot, why = world:save()
  local roster = table.concat(actors, " ")
  if not (snapshot and minetest.safe_file_write(PATH, roster .. "\n" .. snapshot)) then
    minetest.log("error", ("[reeve] cannot save %s: %s"):format(PATH, why or "the write failed"))
  end
end

---Raises an error for a save that cannot be used, since going on would overwrite it.
---@param world reeve_host.World
---@return integer[] actors
function store.restore(world)
  local file, why = io.open(PATH, "rb")
  if not file then
    for _, name in ipairs(minetest.get_dir_list(minetest.get_worldpath(), false)) do
      assert(name ~= NAME, why) -- It is there, but cannot be read.
    end
    return {}
  end
  local roster, snapshot = file:read("*l", "*a")
  file:close()
  local ok, problem = world:restore(snapshot or "")
  assert(ok, ("cannot restore %s: %s"):format(PATH, problem))
  local actors = {}
  for number in roster:gmatch("%d+") do
    actors[#actors + 1] = tonumber(number)
  end
  return actors
end

return store
