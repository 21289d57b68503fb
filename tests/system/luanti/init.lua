-- A Luanti mod that plays the part of a player, one act for each start of the server.
local BEDS = { vector.new(0, 1, 0), vector.new(6, 1, 0), vector.new(-6, 1, 0) }
local JOB_SITE = vector.new(0, 1, 10)
local SCRIPT = minetest.get_worldpath() .. "/reeve_scripts/dance.lua"
local DANCE = [[
local reeve = require("reeve")
reeve.behavior({
  name = "dance",
  interrupts = true,
  insert = { into = "villager", before = "villager_flee" },
  update = function(actor)
    actor:act("%s", { ticks = 5 })
    return reeve.SUCCESS
  end,
})
]]

minetest.register_node("driver:stone", {})
minetest.register_node("driver:bed", { groups = { bed = 1 } })

local last_chat, last_reply = "", ""
function minetest.chat_send_player(_, text) -- luacheck: ignore 122
  last_chat = text
end

local function chat(command, param)
  local ok
  ok, last_reply = minetest.registered_chatcommands[command].func("tester", param or "")
  return last_reply, ok
end

---The deadline only keeps a failure from hanging.
local function wait_until(what, condition)
  local deadline = os.time() + 150
  while not condition() do
    assert(os.time() < deadline, ("never saw %s; the last reply: %s"):format(what, last_reply))
    coroutine.yield()
  end
  minetest.log("action", "saw " .. what)
end

local function wait_for_reply(pattern, command, param)
  wait_until(pattern, function()
    return chat(command, param):find(pattern)
  end)
end

local function villagers()
  local found = {}
  for _, entity in pairs(minetest.luaentities) do
    if
      entity.name == "reeve:actor" and entity.object:get_nametag_attributes().text:find("^vill")
    then
      found[#found + 1] = entity
    end
  end
  table.sort(found, function(a, b)
    return a.actor < b.actor
  end)
  return found
end

local function activate_map()
  local is_emerged = false
  minetest.emerge_area(vector.new(-16, 0, -16), vector.new(15, 15, 15), function(_, _, left)
    is_emerged = left == 0
  end)
  wait_until("the map", function()
    return is_emerged
  end)
  for corner = 0, 3 do
    assert(minetest.forceload_block(vector.new(-(corner % 2), 0, -math.floor(corner / 2)), true))
  end
end

local function fill(low, high, name)
  for x = low.x, high.x do
    for y = low.y, high.y do
      for z = low.z, high.z do
        minetest.set_node(vector.new(x, y, z), { name = name })
      end
    end
  end
end

local function build_house(bed, node)
  fill(bed:offset(-2, 0, -1), bed:offset(2, 2, 3), "driver:stone")
  fill(bed:offset(-1, 0, 0), bed:offset(1, 1, 2), "air")
  fill(bed:offset(0, 0, 3), bed:offset(0, 1, 3), "air")
  minetest.set_node(bed, { name = node })
end

local function wait_for_two_villagers()
  wait_until("two entities", function()
    return #villagers() == 2
  end)
  return tostring(villagers()[1].actor)
end

local function describe_village()
  local lines = { chat("reeve_villages"):match("[^\n]*") }
  for _, villager in ipairs(villagers()) do
    local bed = chat("reeve_explain", tostring(villager.actor)):match("bed %b()")
    lines[#lines + 1] = villager.actor .. " " .. assert(bed)
  end
  return table.concat(lines, "; ")
end

local function reload(text)
  assert(minetest.safe_file_write(SCRIPT, text))
  return chat("reeve_reload")
end

local function settle()
  activate_map()
  wait_for_reply("no village", "reeve_villages")
  fill(vector.new(-16, 0, -16), vector.new(15, 0, 15), "driver:stone")
  for i, bed in ipairs(BEDS) do
    build_house(bed, i == 1 and "reeve:bed" or "driver:bed")
  end
  minetest.set_node(JOB_SITE, { name = "reeve:composter" })
  wait_for_reply("2 villagers, 2 of 3 beds claimed", "reeve_villages")
  wait_for_two_villagers()
end

---Which of the two gets the job depends on the tick in which the houses were built.
local function find_worker()
  for _, villager in ipairs(villagers()) do
    local number = tostring(villager.actor)
    local is_there = vector.distance(villager.object:get_pos(), JOB_SITE) < 2
    if is_there and chat("reeve_explain", number):find(": work\n") then
      return number
    end
  end
end

local acts = {}

function acts.found()
  settle()
  wait_until("an entity walk from its house to work", find_worker)
  local villager = find_worker()
  assert(chat("reeve_explain", villager):find("villager_work"))
  for _, param in ipairs({ "", "999", "x", "-1", ("9"):rep(400) }) do
    assert(chat("reeve_explain", param):find("no such villager"))
  end
  reload(DANCE:format("waltz"))
  wait_for_reply(": waltz", "reeve_explain", villager)
  assert(last_chat == "Generation 2 runs.", last_chat)
  assert(reload("not lua"):find("The old scripts stay: .*dance.lua:1"))
  reload(DANCE:format("tango"))
  wait_for_reply(": tango", "reeve_explain", villager)
  minetest.log("action", "census: " .. describe_village())
end

function acts.revisit()
  -- Nothing has loaded the map yet, as when no player is near.
  local steps = 0
  wait_until("a while go by", function()
    steps = steps + 1
    return steps > 40
  end)
  assert(#villagers() == 0)
  activate_map()
  wait_for_reply(": tango", "reeve_explain", wait_for_two_villagers())
  minetest.log("action", "census: " .. describe_village())
  for _, bed in ipairs(BEDS) do
    minetest.remove_node(bed)
  end
  wait_for_reply("no village", "reeve_villages")
end

function acts.mourn()
  wait_for_reply("village#", "reeve_villages")
  wait_for_reply("no village", "reeve_villages")
end

---In Minetest Game, whose beds are two nodes long and whose doors are shut.
function acts.move_in()
  activate_map()
  fill(vector.new(-16, 0, -16), vector.new(15, 0, 15), "default:stone")
  for _, bed in ipairs(BEDS) do
    build_house(bed, "beds:bed_bottom")
    minetest.set_node(bed:offset(0, 0, 1), { name = "beds:bed_top" })
    minetest.set_node(bed:offset(0, 0, 3), { name = "doors:door_wood_a" })
    minetest.set_node(bed:offset(0, 1, 3), { name = "doors:hidden" })
  end
  minetest.set_node(JOB_SITE, { name = "reeve:composter" })
  wait_for_reply("2 villagers, 2 of 3 beds claimed", "reeve_villages")
  wait_until("an entity walk through a door to work", find_worker)
  for _, bed in ipairs(BEDS) do
    minetest.dig_node(bed)
  end
  wait_for_reply("no village", "reeve_villages")
end

local act = coroutine.create(acts[minetest.settings:get("driver_act")])
minetest.register_globalstep(function()
  if coroutine.status(act) ~= "dead" then
    assert(coroutine.resume(act))
  else
    minetest.log("action", "the act is over")
    minetest.request_shutdown()
  end
end)
