-- Gives each actor an entity while its part of the map is active. Luanti saves none of them, so
-- Reeve's state is the only one, and a restart can neither lose nor double a villager.
local bodies = {}

local COLORS = { villager = "#8a5a3c", iron_golem = "#d0d0d0", cat = "#e09030" }
local OTHER_COLOR = "#506080"

local objects = {} ---@type table<integer, table|false> By actor; false without an entity.

minetest.register_entity("reeve:actor", {
  initial_properties = {
    visual = "cube",
    visual_size = { x = 0.6, y = 1, z = 0.6 },
    collisionbox = { -0.3, -0.5, -0.3, 0.3, 0.5, 0.3 },
    physical = false,
    static_save = false,
  },
})

---@param info reeve_host.ActorInfo
---@return table|false
local function embody(info, pos)
  local object = minetest.compare_block_status(pos, "active")
    and minetest.add_entity(pos, "reeve:actor")
  if not object then
    return false
  end
  local skin = "[combine:16x16^[noalpha^[colorize:" .. (COLORS[info.kind] or OTHER_COLOR) .. ":255"
  object:get_luaentity().actor = info.actor
  object:set_armor_groups({ immortal = 1 })
  object:set_properties({
    textures = { skin, skin, skin, skin, skin, skin },
    nametag = ("%s#%.0f"):format(info.kind, info.actor),
  })
  return object
end

---@param info reeve_host.ActorInfo
local function follow(info)
  local pos, object = vector.new(info.x, info.y, info.z), objects[info.actor]
  local shown_at = object and object:get_pos() -- Nil once Luanti has removed the entity.
  if not (object and shown_at) then
    objects[info.actor] = embody(info, pos)
  elseif vector.distance(shown_at, pos) > 0.01 then
    object:move_to(pos, true)
    object:set_yaw(math.pi * (1 + info.facing / 4))
  end
end

---@param actor integer
function bodies.add(actor)
  objects[actor] = objects[actor] or false
end

---@param world reeve_host.World
function bodies.update(world)
  for actor, object in pairs(objects) do
    local info = world:describe(actor)
    if info then
      follow(info)
    else
      objects[actor] = nil
      if object then
        object:remove()
      end
    end
  end
end

return bodies
