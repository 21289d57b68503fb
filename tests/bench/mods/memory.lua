-- An actor that keeps no table, with a short action and a long one.
local reeve = require("reeve")

for name, ticks in pairs({ nod = 2, toil = reeve.seconds(3600) }) do
  reeve.intent({ name = name })
  reeve.behavior({
    name = name,
    needs = name,
    update = function(actor)
      actor:take(name)
      actor:act(name, { ticks = ticks })
      return reeve.SUCCESS
    end,
  })
end

reeve.selector({ name = "worker", slots = { "nod", "toil" } })
reeve.kind({
  name = "worker",
  selector = "worker",
  attrs = { hp = 20, max_hp = 20, level = 1, stunned = false },
})
