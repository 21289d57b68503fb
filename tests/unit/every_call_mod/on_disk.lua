-- Gives every_call_test.c a file to load and to watch.
local reeve = require("reeve")

reeve.event({ name = "fault" })
