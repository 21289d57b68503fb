-- Scripts run on Lua 5.4 and on LuaJIT, and assign no globals.
std = "max"
max_line_length = 100

-- Stubs have empty bodies, and annotations that cannot be wrapped.
files["scripts/stubs"] = { unused_args = false, max_line_length = false, ignore = { "241" } }
