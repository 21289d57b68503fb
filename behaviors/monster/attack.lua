-- Winds up a skill and casts it. A target that leaves its range during the wind-up has dodged.
local reeve = require("reeve")
local orders = require("reeve.monster.orders")
local skills = require("reeve.skills")

reeve.intent({ name = "monster_attack", capacity = 1 })

reeve.behavior({
  name = "monster_attack",
  needs = "monster_attack",
  interrupts = true,
  update = function(monster, completed)
    local aim, reason = orders.first_valid(monster, "monster_attack", skills.aim_in_range)
    if not aim then
      return reeve.FAILURE, reason
    end
    local state, skill = monster:state(), aim.skill
    local ready = completed == "windup" and state.skill == skill.name and state.target == aim.target
    if not ready and (skill.windup or 0) > 0 then
      state.skill, state.target = skill.name, aim.target
      skills.act(monster, "windup", aim, skill.windup)
      return reeve.RUNNING
    end
    monster:take("monster_attack")
    skills.cast(monster, aim)
    return reeve.SUCCESS
  end,
  exit = function(monster)
    local state = monster:state()
    state.skill, state.target = nil, nil
  end,
})
