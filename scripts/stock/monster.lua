-- The monster's brain: a set that chooses among attack, chase and run away, and a selector that
-- acts on the choice. With nobody in sight no option has a target, and the monster idles.
local reeve = require("reeve")
local orders = require("reeve.monster.orders")
local senses = require("reeve.monster.senses")

---The first option's targets. It leaves `alert` for the others, which spares them the search.
---@param monster reeve.Actor
---@return reeve.Actor[]?
local function look_around(monster)
  local player = senses.nearest_player(monster)
  monster.alert = player ~= nil
  return player and { player }
end

---@param find fun(monster: reeve.Actor): reeve.Actor?
---@return fun(monster: reeve.Actor): reeve.Actor[]?
local function when_alert(find)
  return function(monster)
    return monster.alert and { find(monster) } or nil
  end
end

reeve.utility({
  name = "monster",
  every = reeve.seconds(0.4),
  options = {
    {
      name = "attack",
      weight = 0.5,
      targets = look_around,
      considerations = { "monster_could_hit_player" },
      action = function(monster, player)
        orders.attack(monster, player, senses.SKILL)
      end,
    },
    {
      name = "chase",
      weight = 0.45,
      targets = when_alert(senses.quarry),
      considerations = { "monster_out_of_reach", "monster_strong", "monster_player_weak" },
      action = orders.chase,
    },
    {
      name = "run_away",
      targets = when_alert(senses.nearest_player),
      considerations = {
        "monster_could_run_away",
        "monster_afraid",
        "monster_player_strong",
        "monster_partners",
      },
      action = function(monster)
        orders.run_to(monster, assert(senses.refuge(monster)))
      end,
    },
  },
})

reeve.selector({
  name = "monster",
  slots = { "monster_run_away", "monster_attack", "monster_chase" },
})
