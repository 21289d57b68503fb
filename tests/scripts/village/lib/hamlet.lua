-- Bare dwellers that do nothing by themselves, and short ways to build and check a village.
local reeve = require("reeve")

local world = reeve.world
local hamlet = {
  UPDATE = 100, -- Within so many ticks every dweller has updated.
  TURN = 30, -- Within so many every village has handed out its POIs.
}

reeve.kind({
  name = "resident",
  dweller = "villager",
  attrs = { child = false, nitwit = false, trade_locked = false, food = 0 },
})
reeve.kind({ name = "iron_golem", dweller = "golem", override = true })
reeve.kind({ name = "tabby", dweller = "cat" })
reeve.kind({ name = "stranger" })

---The values as one text, with a space between each two.
function hamlet.words(...)
  local words = {}
  for i = 1, select("#", ...) do
    words[i] = tostring((select(i, ...)))
  end
  return table.concat(words, " ")
end

---The values after the first, as words, must read as the first does.
function hamlet.expect(wanted, ...)
  local got = hamlet.words(...)
  if got ~= tostring(wanted) then
    error(("got %s, not %s"):format(got, tostring(wanted)), 2)
  end
end

function hamlet.raises(text, fn, ...)
  local ok, message = pcall(fn, ...)
  if ok or not tostring(message):find(text, 1, true) then
    error(("got %s, not an error with: %s"):format(tostring(message), text), 2)
  end
end

---While loading: returns a list that such events are added to, each with its `tick`.
function hamlet.listen(name)
  local heard = {}
  reeve.on(name, function(e)
    e.tick = world:now()
    heard[#heard + 1] = e
  end)
  return heard
end

---Sets a block and has it found, which takes a tick.
function hamlet.discover(block, x, y, z)
  world:set_block(x, y, z, block)
  world:search_pois(x, y, z)
  world:advance()
end

function hamlet.found(x, y, z)
  hamlet.discover("bed", x, y, z)
  local villages = world:villages()
  return villages[#villages]
end

function hamlet.poi_at(x, y, z)
  for _, poi in ipairs(world:pois()) do
    if poi.x == x and poi.y == y and poi.z == z then
      return poi
    end
  end
  return nil
end

function hamlet.admit(village, fields, kind)
  local dweller = world:spawn(kind or "resident", fields)
  village:admit(dweller)
  return dweller
end

---Sets a block and claims it.
function hamlet.give(village, villager, block, x, y, z)
  world:set_block(x, y, z, block)
  assert(village:claim(villager, x, y, z))
end

---A village at the origin, and the villager that holds its bed.
function hamlet.settle()
  local village = hamlet.found(0, 0, 0)
  local villager = world:spawn("resident")
  assert(village:claim(villager, 0, 0, 0))
  return village, villager
end

---A village centred on the origin, whose beds lie buried and out of any golem's way.
function hamlet.town(beds, villagers)
  local village = hamlet.found(0, 0, 0)
  hamlet.admit(village)
  assert(village:claim(village:dwellers()[1], 0, 0, 0))
  world:fill(-15, -2, 0, -15 + beds - 2, -2, 0, "bed")
  world:search_pois(0, 0, 0)
  for _ = 2, villagers do
    hamlet.admit(village)
  end
  world:advance()
  hamlet.expect(beds, village:count("beds"))
  return village
end

---Lets golems come for so many ticks and takes each away at once. Returns where each stood.
function hamlet.farm(ticks)
  local places = {}
  for _ = 1, ticks do
    world:advance()
    for _, golem in ipairs(world:actors("iron_golem")) do
      places[#places + 1] = { x = golem.x, y = golem.y, z = golem.z }
      golem:despawn()
    end
  end
  return places
end

---The least and the greatest on an axis.
function hamlet.span(places, axis)
  local least, most = math.huge, -math.huge
  for _, place in ipairs(places) do
    least, most = math.min(least, place[axis]), math.max(most, place[axis])
  end
  return least, most
end

return hamlet
