-- pairs, next and table.sort have one order.
local reeve = require("reeve")
local trial = require("trial")

local function by_next(map)
  return next, map
end

for name, walk in pairs({ pairs = pairs, next = by_next }) do
  local function values(map, visit)
    local seen = {}
    for key, value in walk(map) do
      seen[#seen + 1] = value
      if visit then
        visit(key)
      end
    end
    return table.concat(seen, " ")
  end

  reeve.test(
    name .. " gives positions, other numbers, strings, booleans, actors, objects",
    function(world)
      local first, second = world:spawn("monster"), world:spawn("monster")
      local keys = { 1, 2, 10, -1, 0, 1.5, "", "B", "a", "ab", false, true, first, second, {} }
      local map = {}
      for i = #keys, 1, -1 do
        map[keys[i]] = i
      end
      trial.expect("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", values(map))
    end
  )

  reeve.test(name .. " gives tables and functions oldest first", function()
    local map, wanted = {}, {}
    for i = 1, 200 do
      map[i % 2 == 0 and {} or function()
        return i
      end] = i
      wanted[i] = i
    end
    trial.expect(table.concat(wanted, " "), values(map))
  end)

  reeve.test(name .. " orders the library's functions", function()
    trial.expect("1 2 3", values({ [type] = 1, [math.abs] = 2, [bit.band] = 3 }))
  end)

  reeve.test(name .. " lets the present field be cleared", function()
    local map = { 1, 2, a = 3, b = 4 }
    trial.expect(
      "1 2 3 4",
      values(map, function(key)
        map[key] = nil
      end)
    )
    assert(next(map) == nil)
  end)

  reeve.test(name .. " skips a field that was cleared ahead", function()
    local list, map = { 1, 2, 3 }, { a = 1, b = 2, c = 3, d = 4 }
    trial.expect(
      "1 3",
      values(list, function()
        list[2] = nil
      end)
    )
    trial.expect(
      "1 2 4",
      values(map, function(key)
        map.c = key == "a" and 3 or nil
      end)
    )
  end)

  reeve.test(name .. " sees a field that was assigned ahead", function()
    local map = { a = 1, b = 2 }
    trial.expect(
      "1 9",
      values(map, function()
        map.b = 9
      end)
    )
  end)

  reeve.test(name .. " can be nested on one table", function()
    local map = { a = 1, b = 2, c = 3 }
    trial.expect(
      "1 2 3",
      values(map, function()
        trial.expect("1 2 3", values(map))
      end)
    )
  end)

  reeve.test(name .. " sees keys that came after an unfinished traversal", function()
    local map = { a = 1, c = 3, d = 4 }
    next(map, next(map))
    map.b = 2
    trial.expect("1 2 3 4", values(map))
  end)
end

reeve.test("next remembers nothing from an earlier call", function()
  local map = { a = 1, b = 2, d = 4 }
  trial.run(function()
    next(map, "a")
  end)
  map.c = 3
  trial.run(function()
    trial.expect("c 3", next(map, "b"))
  end)
end)

reeve.test("pairs heeds __pairs", function()
  local proxy = setmetatable({}, {
    __pairs = function()
      return ipairs({ "x" })
    end,
  })
  local step, state, start = pairs(proxy)
  trial.expect("1 x", step(state, start))
end)

reeve.test("sort keeps equal items in order", function()
  local list = {}
  for i = 1, 500 do
    list[i] = { group = i * 7 % 5, serial = i }
  end
  table.sort(list, function(a, b)
    return a.group < b.group
  end)
  for i = 2, #list do
    local a, b = list[i - 1], list[i]
    assert(a.group < b.group or a.group == b.group and a.serial < b.serial)
  end
end)

reeve.test("sort loses nothing to an invalid order function", function()
  local list = { 5, 3, 1, 4, 2, 7, 6 }
  table.sort(list, function()
    return math.random(2) == 1
  end)
  table.sort(list)
  trial.expect("1 2 3 4 5 6 7", unpack(list))
end)

reeve.test("a sort that fails leaves the list as it was", function()
  local list = { 3, 2, 1, "x" }
  trial.raises("attempt to compare", table.sort, list)
  trial.expect("3 2 1 x", unpack(list))
end)
