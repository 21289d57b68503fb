-- Plays the pickup scene with the mistaken behaviour.
require("reeve.pickup_scene").play([[
Someone added a pickup behaviour with no `needs`, and put it in slot 1.
It wins whenever a drop is in sight, so klaunch and launch are never asked and no skill is cast.
`reeve check` warns of this. The demo pickup_fixed plays the same scene with the cure.
]])
