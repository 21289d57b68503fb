-- Plays the pickup scene with the gated behaviour.
require("reeve.pickup_scene").play([[
The scene of pickup_accident, but pickup now needs an intent, which a controller queues.
The controller runs only when round 1 fails, so every skill is cast and pickup fills the gaps.
]])
