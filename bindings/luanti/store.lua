-- Keeps Reeve's snapshot in the world's folder.
local store = {}

local NAME = "reeve.save"
local PATH = minetest.get_worldpath() .. "/" .. NAME

---@param world reeve_host.World
function store.save(world)
  local snapshot, why = world:save()
  if not (snapshot and minetest.safe_file_write(PATH, snapshot)) then
    minetest.log("error", ("[reeve] cannot save %s: %s"):format(PATH, why or "the write failed"))
  end
end

---Raises an error for a save that cannot be used, since going on would overwrite it.
---@param world reeve_host.World
function store.restore(world)
  local file, why = io.open(PATH, "rb")
  if not file then
    for _, name in ipairs(minetest.get_dir_list(minetest.get_worldpath(), false)) do
      assert(name ~= NAME, why) -- It is there, but cannot be read.
    end
    return
  end
  local snapshot = file:read("*a")
  file:close()
  local ok, problem = world:restore(snapshot or "")
  assert(ok, ("cannot restore %s: %s"):format(PATH, problem))
end

return store
