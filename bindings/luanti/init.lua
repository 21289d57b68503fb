-- Opens the native module and puts the mod's parts together.
local folder = minetest.get_modpath("reeve")

-- Neither this nor the module may reach another mod: both can load native code.
local insecure = minetest.request_insecure_environment()
assert(insecure, "reeve loads a native library: add it to secure.trusted_mods in minetest.conf")
local open, why = insecure.package.loadlib(folder .. "/reeve_host.so", "luaopen_reeve_host")
assert(open, ("reeve must be built with `make luanti`: %s"):format(why))

---@param name string
local function part(name, ...)
  return assert(loadfile(folder .. "/" .. name .. ".lua"))(...)
end

part("nodes")
local terrain = part("terrain")
local bodies = part("bodies")
local session = part("session", open(), terrain, bodies, part("store"))
part("commands", session)
