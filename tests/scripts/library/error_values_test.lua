-- Whatever a script raises becomes a message with its place.
local trial = require("trial")

local function described(name, message, value)
  trial.faults(name, "error_values_test.lua:6: " .. message, function()
    error(value, 0)
  end)
end

local function with_tostring(fn)
  return setmetatable({}, { __tostring = fn })
end

described("nil is described", "the error value is nil", nil)
described("a boolean is described", "the error value is a boolean", false)
described("a function is described", "the error value is a function", print)
described("a table is described", "the error value is a table", {})
described("a number is the message", "42", 42)
described("a table's message is used", "broken", { message = "broken" })
described(
  "__tostring is used",
  "mine",
  with_tostring(function()
    return "mine"
  end)
)
described(
  "a __tostring that raises is passed over",
  "the error value is a table",
  with_tostring(error)
)
described(
  "a __tostring that gives no text is passed over",
  "the error value is a table",
  with_tostring(function()
    return {}
  end)
)
described("a huge message is cut", "xxxx", ("x"):rep(1e5))
described("a message with a format in it is left alone", "%s%n", "%s%n")

trial.passes("pcall gives all results", function()
  trial.expect("true 1 nil 3", pcall(unpack, { 1, nil, 3 }, 1, 3))
end)
trial.passes("pcall gives the error value itself", function()
  local value = {}
  assert(select(2, pcall(error, value)) == value)
end)
trial.passes("xpcall passes arguments on", function()
  trial.expect("true 2", xpcall(math.max, error, 1, 2))
end)
trial.passes("xpcall gives what its handler makes of the error", function()
  trial.expect("false OOPS", xpcall(error, string.upper, "oops", 0))
end)
trial.passes("xpcall survives an error in its handler", function()
  assert(xpcall(error, error, "oops") == false)
end)
