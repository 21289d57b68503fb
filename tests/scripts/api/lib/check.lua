-- Assertions that say what they got, and a recorder of events.
local reeve = require("reeve")

local check = { NAN = 0 / 0 }

local function show(value)
  if type(value) == "string" then
    return ("%q"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = show(key) .. " = " .. show(item)
  end
  table.sort(parts)
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---Tables are compared by content. On Lua 5.4 an integer is not the same as a float.
function check.same(got, wanted)
  if show(got) ~= show(wanted) then
    error(("got %s, not %s"):format(show(got), show(wanted)), 2)
  end
end

---`fn(...)` must raise an error that contains `text`.
function check.raises(text, fn, ...)
  local ok, message = pcall(fn, ...)
  if ok then
    error("no error came, but one should say: " .. text, 2)
  elseif not tostring(message):find(text, 1, true) then
    error(("the error is %s, which lacks: %s"):format(show(message), text), 2)
  end
end

---While loading: returns a list that events of these names are added to, each with its `tick`.
function check.listen(...)
  local heard = {}
  for _, name in ipairs({ ... }) do
    reeve.on(name, function(e)
      e.tick = reeve.world:now()
      heard[#heard + 1] = e
    end)
  end
  return heard
end

---One line for each item: those of the fields that it has, joined by spaces.
function check.lines(items, ...)
  local lines = {}
  for i, item in ipairs(items) do
    local words = {}
    for _, field in ipairs({ ... }) do
      if item[field] ~= nil then
        words[#words + 1] = tostring(item[field])
      end
    end
    lines[i] = table.concat(words, " ")
  end
  return lines
end

return check
