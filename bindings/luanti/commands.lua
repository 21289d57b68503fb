-- The chat commands.
---@type luanti.Session
local session = ...

---@param run fun(world: reeve_host.World, player: string, param: string): boolean, string?
local function command(name, def, run)
  function def.func(player, param)
    if not session.world then
      return false, "Reeve has not started yet."
    end
    return run(session.world, player, param)
  end
  minetest.register_chatcommand(name, def)
end

---@param cell? reeve_host.Cell
local function place(cell)
  return cell and minetest.pos_to_string(cell) or "none"
end

local function position_of(player)
  local object = minetest.get_player_by_name(player)
  return object and object:get_pos()
end

---@param world reeve_host.World
---@return integer?
local function nearest_actor(world, pos)
  local nearest, least = nil, math.huge
  for _, actor in ipairs(pos and world:actors() or {}) do
    local distance = vector.distance(pos, world:describe(actor))
    if distance < least then
      nearest, least = actor, distance
    end
  end
  return nearest
end

command("reeve_reload", {
  description = "Reload Reeve's scripts",
  privs = { server = true },
}, function(world, player)
  local ok, why = world:reload()
  if not ok then
    return false, "The old scripts stay: " .. why
  end
  function session.on_reloaded(report)
    local refusal = report.error and "The old scripts stay: " .. report.error
    minetest.chat_send_player(player, refusal or ("Generation %d runs."):format(report.generation))
  end
  return true, "Reloading."
end)

command("reeve_explain", {
  params = "[<number>]",
  description = "Say why a villager, or the nearest one, does what it does",
}, function(world, player, param)
  local actor = tonumber(param:match("^#?(%d+)$") or "")
  if param == "" then
    actor = nearest_actor(world, position_of(player))
  end
  local info = actor and actor < 2 ^ 53 and world:describe(actor)
  if not info then
    return false, "There is no such villager."
  end
  local dweller = assert(world:describe_dweller(info.actor))
  local lines = {
    ("%s#%.0f at %s: %s"):format(info.kind, info.actor, place(info), info.action or "idle"),
    ("bed %s, job %s, bell %s"):format(place(dweller.bed), place(dweller.job), place(dweller.bell)),
    assert(world:format_decision(info.actor, "scores")),
    (assert(world:format_decision(info.actor, "trace"))),
  }
  return true, table.concat(lines, "\n")
end)

command("reeve_villages", { description = "List the villages" }, function(world)
  local lines = {}
  for _, village in ipairs(world:villages()) do
    local info = assert(world:describe_village(village))
    lines[#lines + 1] = ("village#%.0f at %s, "):format(village, place(info.anchor))
      .. ("founded in tick %.0f: %d villagers, "):format(info.founded, info.villagers)
      .. ("%d of %d beds claimed"):format(info.claimed_beds, info.beds)
    lines[#lines + 1] = assert(world:explain_village(village)).text
  end
  return true, lines[1] and table.concat(lines, "\n") or "There is no village. Place a bed."
end)
