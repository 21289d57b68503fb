-- Where `insert` and `override` put a behaviour.
local reeve = require("reeve")
local check = require("check")
local puppets = require("puppets")

local function insert(name, place)
  puppets.behavior(name, { insert = place })
end

local function kind_with_slots(name, ...)
  for _, slot in ipairs({ ... }) do
    puppets.behavior(slot)
  end
  reeve.selector({ name = name, slots = { ... } })
  reeve.kind({ name = name, selector = name })
end

local function slots_of(kind)
  return reeve.world:spawn(kind):explain().matrix_header:match("slots: ([^\n]*)")
end

insert("b", { into = "plain", before = "c" })
insert("d", { into = "plain", after = "c" })
insert("z", { into = "plain" })
kind_with_slots("plain", "a", "c", "e")

kind_with_slots("crowded", "top", "bottom")
insert("first", { into = "crowded", after = "top" })
insert("second", { into = "crowded", after = "top" })

kind_with_slots("chained", "root")
insert("leaf", { into = "chained", after = "branch" })
insert("branch", { into = "chained", after = "root" })

kind_with_slots("moved", "one", "two")
reeve.behavior({
  name = "one",
  override = true,
  needs = "one",
  insert = { into = "moved", after = "two" },
  update = function()
    return reeve.SUCCESS
  end,
})

reeve.test("insert goes before, after or last, in a selector declared later", function()
  check.same(slots_of("plain"), "1 a, 2 b, 3 c, 4 d, 5 e, 6 z")
end)

reeve.test("of two that want one place, the first declared ranks higher", function()
  check.same(slots_of("crowded"), "1 top, 2 first, 3 second, 4 bottom")
end)

reeve.test("an anchor may itself be inserted later", function()
  check.same(slots_of("chained"), "1 root, 2 branch, 3 leaf")
end)

reeve.test("an override with insert moves a listed behavior", function()
  check.same(slots_of("moved"), "1 two, 2 one")
end)
