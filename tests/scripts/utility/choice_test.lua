-- How options are scored and picked, as reeve.score and reeve.choose show it.
local probe = require("probe")
local reeve = require("reeve")

local near, same = probe.near, probe.same
probe.fields("a", "b", "c")

-- Aggregates

local ALL, VALUES = { "a", "b", "c" }, { a = 0.5, b = 0.8, c = 0.2 }
local combinations = {
  { name = "default", considerations = ALL },
  { name = "weighted", considerations = ALL, aggregate = "average", weight = 3 },
  { name = "single", considerations = "a" },
}
for _, aggregate in ipairs({ "product", "average", "maximum", "minimum" }) do
  table.insert(combinations, { name = aggregate, considerations = ALL, aggregate = aggregate })
  table.insert(combinations, { name = "empty " .. aggregate, aggregate = aggregate, weight = 0.3 })
end
reeve.utility({ name = "plain", options = combinations })
reeve.utility({ name = "compensated", options = combinations, compensate = true })

for aggregate, value in pairs({ product = 0.08, average = 0.5, maximum = 0.8, minimum = 0.2 }) do
  reeve.test("the " .. aggregate .. " of three values", function()
    near(reeve.score("plain", VALUES)[aggregate], value)
  end)
  reeve.test("the " .. aggregate .. " of none is the weight", function()
    near(reeve.score("plain", VALUES)["empty " .. aggregate], 0.3)
  end)
end

reeve.test("the default is the product", function()
  near(reeve.score("plain", VALUES).default, 0.08)
end)

reeve.test("the weight multiplies, also past 1", function()
  near(reeve.score("plain", VALUES).weighted, 1.5)
end)

reeve.test("compensation raises each of n factors v by v (1 - v) (1 - 1 / n)", function()
  near(reeve.score("compensated", VALUES).product, (2 / 3) * (68 / 75) * (23 / 75))
end)

reeve.test("compensation keeps a veto, and a full score", function()
  same(reeve.score("compensated", { a = 1, b = 0, c = 1 }).product, 0)
  same(reeve.score("compensated", { a = 1, b = 1, c = 1 }).product, 1)
end)

reeve.test("compensation touches only products of several", function()
  local plain, compensated = reeve.score("plain", VALUES), reeve.score("compensated", VALUES)
  for _, name in ipairs({ "single", "average", "maximum", "minimum", "empty product" }) do
    same(compensated[name], plain[name])
  end
end)

-- Picking

local function never()
  error("the action ran")
end

local ABC = {
  { name = "a", considerations = "a", action = never },
  { name = "b", considerations = "b", action = never },
  { name = "c", considerations = "c", action = never },
}
reeve.utility({ name = "best", options = ABC })
reeve.utility({ name = "tolerant", options = ABC, tolerance = 0.25 })
reeve.utility({ name = "lottery", options = ABC, choose = "weighted" })
reeve.utility({ name = "bare" })

-- The world's seed is fixed, and the margin is over four standard deviations.
local function expect_shares(wanted, ...)
  local picks = { a = 0, b = 0, c = 0 }
  for _ = 1, 2000 do
    local name = assert(reeve.choose(...))
    picks[name] = picks[name] + 1
  end
  for name, count in pairs(picks) do
    near(count / 2000, wanted[name] or 0, wanted[name] and 0.05 or 0)
  end
end

reeve.test("choose gives the best name and its score, and runs no action", function()
  local name, score = reeve.choose("best", VALUES)
  same(name, "b")
  same(score, 0.8)
end)

reeve.test("nothing is picked when all score 0", function()
  for _, set in ipairs({ "best", "tolerant", "lottery", "bare" }) do
    same(reeve.choose(set, { a = 0, b = 0, c = 0 }), nil)
  end
end)

reeve.test("a tie is broken at random", function()
  expect_shares({ a = 0.5, c = 0.5 }, "best", { a = 0.5, b = 0.499, c = 0.5 })
end)

reeve.test("all within the tolerance, its edge included, are as likely", function()
  expect_shares({ b = 0.5, c = 0.5 }, "tolerant", { a = 0.49, b = 0.75, c = 0.5 })
end)

reeve.test("no tolerance reaches an option that scores 0", function()
  expect_shares({ a = 0.5, c = 0.5 }, "tolerant", { a = 0.1, b = 0, c = 0.01 })
end)

reeve.test("a tolerance given to choose replaces the set's", function()
  expect_shares({ b = 1 }, "tolerant", { a = 0.7, b = 0.75, c = 0.7 }, 0)
  expect_shares({ a = 0.5, b = 0.5 }, "best", VALUES, 0.4)
end)

reeve.test("a weighted choice is in proportion to the scores", function()
  expect_shares({ a = 0.125, b = 0.25, c = 0.625 }, "lottery", { a = 0.1, b = 0.2, c = 0.5 })
end)

reeve.test("a weighted choice passes over a score of 0", function()
  expect_shares({ a = 0.75, b = 0.25 }, "lottery", { a = 0.3, b = 0.1, c = 0 })
end)

-- Targets and contexts

reeve.consideration({
  name = "worth",
  input = function(_, target)
    return type(target) == "number" and target or target.worth
  end,
})
reeve.kind({ name = "prize", attrs = { worth = 0, a = 0 } })

local function listed(context)
  return context.list
end

reeve.utility({
  name = "shop",
  options = {
    { name = "buy", considerations = "worth", targets = listed },
    { name = "leave", weight = 0.1 },
  },
})

reeve.test("an option scores as its best target, which choose gives third", function(world)
  local list = {}
  for i, worth in ipairs({ 0.3, 0.7, 0.5 }) do
    list[i] = world:spawn("prize", { worth = worth })
  end
  same(reeve.score("shop", { list = list }).buy, 0.7)
  same(select(3, reeve.choose("shop", { list = list })), list[2])
end)

reeve.test("a target may be any value, and comes back as itself", function()
  local best = { worth = 0.9 }
  same(select(3, reeve.choose("shop", { list = { 0.5, best, { worth = 0.2 } } })), best)
  same(select(3, reeve.choose("shop", { list = { 0.5, 0.6 } })), 0.6)
end)

reeve.test("an option without targets scores 0", function()
  same(reeve.score("shop", { list = {} }).buy, 0)
  same(reeve.choose("shop", {}), "leave")
end)

reeve.test("a despawned target is passed over", function(world)
  local gone = world:spawn("prize", { worth = 1 })
  gone:despawn()
  same(reeve.score("shop", { list = { gone, 0.4 } }).buy, 0.4)
end)

reeve.utility({
  name = "raffle",
  choose = "weighted",
  options = { { name = "draw", considerations = "worth", targets = listed } },
})

reeve.test("each pair takes part in a weighted choice", function()
  local lesser = 0
  for _ = 1, 2000 do
    local _, _, target = reeve.choose("raffle", { list = { 0.25, 0.75 } })
    lesser = lesser + (target == 0.25 and 1 or 0)
  end
  near(lesser / 2000, 0.25, 0.05)
end)

local function other(context)
  return context.other
end

reeve.utility({
  name = "views",
  options = {
    { name = "theirs", considerations = "a", context = other },
    { name = "mine", considerations = "a" },
    { name = "both", considerations = { "a", "worth" }, context = other, targets = listed },
  },
})

reeve.test("an option's context is for that option alone", function()
  local scores = reeve.score("views", { a = 0.2, other = { a = 0.6 } })
  same(scores.theirs, 0.6)
  same(scores.mine, 0.2)
end)

reeve.test("an option's context may be an actor", function(world)
  same(reeve.score("views", { a = 0, other = world:spawn("prize", { a = 0.4 }) }).theirs, 0.4)
end)

reeve.test("targets are listed from the set's context, not the option's", function()
  same(
    reeve.score("views", { a = 0, list = { 0.5 }, other = { a = 0.5, list = { 1 } } }).both,
    0.25
  )
end)

-- Nesting

reeve.consideration({
  name = "best_buy",
  input = function(_, shop)
    return reeve.score("shop", shop).buy
  end,
})
reeve.utility({
  name = "town",
  options = {
    { name = "stay", considerations = "a" },
    { name = "visit", considerations = { "b", "best_buy", "b" }, targets = listed },
  },
})

reeve.test("a consideration may have another set scored", function()
  local shops = { { list = { 0.2, 0.3 } }, { list = { 0.8, 0.1 } }, { list = { 0.4 } } }
  local name, score, shop = reeve.choose("town", { a = 0.1, b = 0.5, list = shops })
  same(name, "visit")
  near(score, 0.2)
  same(shop, shops[2])
end)

-- Extending

reeve.extend({ utility = "menu", options = { { name = "added", considerations = "b" } } })
reeve.extend({ utility = "menu", options = { { name = "old", override = true, weight = 0.4 } } })
reeve.utility({ name = "menu", options = { { name = "old", considerations = "a" } } })

reeve.test("extend adds an option, even before the set is declared", function()
  same(reeve.score("menu", VALUES).added, 0.8)
end)

reeve.test("an option with override replaces its namesake whole", function()
  same(reeve.score("menu", VALUES).old, 0.4)
end)
