-- Gives scene.c a file to load and to watch.
local reeve = require("reeve")

reeve.event({ name = "fault" })
