-- Blocks, searches, distances and walking.
local reeve = require("reeve")
local check = require("check")
local same = check.same

reeve.kind({ name = "beast", tags = { "wild" } })
reeve.kind({ name = "wolf", extends = "beast" })
reeve.kind({ name = "rock" })
reeve.kind({ name = "cart", host_moves = true })
reeve.block({ name = "grass", passable = true })

local arrivals = check.listen("arrived")
local actions = check.listen("action")

local EAST = 2

local function row(world, ...)
  local actors = {}
  for i, kind in ipairs({ ... }) do
    actors[i] = world:spawn(kind, { x = i - 1 })
  end
  return actors
end

reeve.test("the ground is stone below y = 0, and a cell is a position's floor", function(world)
  same({ world:block(5, 0, 5), world:block(5, -0.5, 5) }, { "air", "stone" })
end)

reeve.test("set_block changes one cell", function(world)
  world:set_block(-0.5, 0, 0.9, "ore")
  same({ world:block(-1, 0, 0), world:block(0, 0, 0) }, { "ore", "air" })
end)

reeve.test("fill includes both corners, in either order", function(world)
  world:fill(2, 1, 2, 0, 0, 0, "water")
  same({ world:block(0, 0, 0), world:block(2, 1, 2), world:block(3, 1, 2) }, {
    "water",
    "water",
    "air",
  })
end)

reeve.test("actors lists a kind with its descendants, in spawn order", function(world)
  local all = row(world, "wolf", "rock", "beast", "wolf")
  same(world:actors(), all)
  same(world:actors("beast"), { all[1], all[3], all[4] })
  same(world:actors("wolf"), { all[1], all[4] })
end)

reeve.test("spawn order holds when a despawned actor's place is used again", function(world)
  local all = row(world, "rock", "rock")
  all[1]:despawn()
  world:advance()
  local newest = world:spawn("rock")
  same(world:actors("rock"), { all[2], newest })
end)

reeve.test("actor gives nil for a number that is no id", function(world)
  world:spawn("rock")
  same({ world:actor(0), world:actor(-1), world:actor(1.5), world:actor(2), world:actor(1e30) }, {})
end)

reeve.test("nearest leaves out the actor that it starts from", function(world)
  local all = row(world, "rock", "rock", "rock")
  same({ world:nearest(all[1]), world:nearest({ x = 0, z = 0 }) }, { all[2], all[1] })
end)

reeve.test("the older actor wins a tie", function(world)
  local all = row(world, "rock", "rock", "rock")
  same(world:nearest(all[2]), all[1])
end)

reeve.test("a search goes by kind, tag or where", function(world)
  local all = row(world, "rock", "rock", "beast", "wolf", "rock")
  local function is_far(other)
    return other.x > 3
  end
  same(world:nearest(all[1], { kind = "wolf" }), all[4])
  same(world:within(all[1], { tag = "wild" }), { all[3], all[4] })
  same(world:nearest(all[1], { where = is_far }), all[5])
end)

reeve.test("a tag that no kind has finds nobody", function(world)
  same(world:within(row(world, "rock", "rock")[1], { tag = "unheard_of" }), {})
end)

reeve.test("the radius is a straight line, ends included, and 16 by default", function(world)
  local origin, edge = world:spawn("rock"), world:spawn("rock", { x = 16 })
  local corner = world:spawn("rock", { x = 12, z = 12 })
  same(world:within(origin), { edge })
  same(world:within(origin, { radius = 17 }), { edge, corner })
end)

reeve.test("within lists the nearest first", function(world)
  local all = row(world, "rock", "rock", "rock", "rock")
  same(world:within(all[4]), { all[3], all[2], all[1] })
end)

reeve.test("height does not count for a point without y", function(world)
  local high = world:spawn("rock", { y = 50 })
  same(world:within({ x = 0, z = 0 }), { high })
  same(world:within({ x = 0, y = 0, z = 0 }), {})
end)

reeve.test("a search follows a teleport", function(world)
  local all = row(world, "rock", "rock")
  all[2]:teleport(500, 0, 500)
  same({ world:within(all[1]), world:within({ x = 499, z = 499 }) }, { {}, { all[2] } })
end)

reeve.test("a filter may search too", function(world)
  local all = row(world, "rock", "rock", "rock", "wolf")
  local function is_beside_a_wolf(other)
    return #world:within(other, { kind = "wolf", radius = 1 }) > 0
  end
  same(world:within(all[1], { where = is_beside_a_wolf }), { all[3] })
end)

reeve.test("an actor that its own filter call despawns is not found", function(world)
  local all = row(world, "rock", "wolf", "rock")
  local function slay_wolves(other)
    if other.kind == "wolf" then
      other:despawn()
    end
    return true
  end
  same(world:nearest(all[1], { where = slay_wolves }), all[3])
end)

reeve.test("a wide search asks its filter about each actor once, nearest first", function(world)
  local asked = {}
  for _, x in ipairs({ 40, 16, 3, 17, 50 }) do
    world:spawn("player", { x = x })
  end
  local found = world:nearest({ x = 0, z = 0 }, {
    radius = 60,
    tag = "player",
    where = function(other)
      asked[#asked + 1] = other.x
      return other.x >= 40
    end,
  })
  same({ found.x, asked }, { 40, { 3, 16, 17, 40 } })
end)

reeve.test("nearest_block gives the nearest cell that passes its filter", function(world)
  world:fill(2, 0, 0, 4, 0, 0, "ore")
  local function is_beyond(x)
    return x > 2
  end
  local origin = { x = 0, z = 0 }
  same(world:nearest_block(origin, { block = "ore" }), { x = 2, y = 0, z = 0 })
  same(world:nearest_block(origin, { block = "ore", where = is_beyond }), { x = 3, y = 0, z = 0 })
end)

reeve.test("nearest_block keeps to its radius and height", function(world)
  local rock = world:spawn("rock")
  world:set_block(3, 2, 0, "ore")
  same(world:nearest_block(rock, { block = "ore" }), nil)
  same(world:nearest_block(rock, { block = "ore", height = 2, radius = 2 }), nil)
  same(world:nearest_block(rock, { block = "ore", height = 2, radius = 3 }).y, 2)
end)

reeve.test("distance_to counts a diagonal as one, to any sort of place", function(world)
  local rock, other = world:spawn("rock"), world:spawn("rock", { x = 3, z = -3 })
  same(rock:distance_to(other), 3)
  same(rock:distance_to({ target = other }), 3)
  same(rock:distance_to({ x = 1, y = 5, z = 0 }), 5)
end)

reeve.test("direction_to goes clockwise from north, and keeps the facing at home", function(world)
  local rock = world:spawn("rock", { facing = 5 })
  local function toward(x, z)
    return rock:direction_to({ x = x, z = z })
  end
  same(
    { toward(0, -4), toward(4, 0), toward(4, 4), toward(-4, 0), toward(0, 0) },
    { 0, 2, 3, 6, 5 }
  )
end)

reeve.test("step_from goes level, one up or one down", function(world)
  world:set_block(2, 0, 0, "stone")
  same({ world:step_from(0, 0, 0, EAST) }, { 1, 0, 0 })
  same({ world:step_from(1, 0, 0, EAST) }, { 2, 1, 0 })
  same({ world:step_from(2, 1, 0, EAST) }, { 3, 0, 0 })
end)

reeve.test("a wall or water stops a step, and a passable block does not", function(world)
  for block, wanted in pairs({ stone = {}, water = {}, grass = { 1, 0, 0 } }) do
    world:fill(1, 0, 0, 1, 1, 0, block)
    same({ world:step_from(0, 0, 0, EAST) }, wanted)
  end
end)

reeve.test("step_toward walks a cell in 4 ticks, and arrives", function(world)
  local wolf, progress = world:spawn("wolf"), {}
  for i = 1, 3 do
    progress[i] = wolf:step_toward({ x = 2, z = 0 }) .. " " .. wolf.x
    world:advance(4)
  end
  same(progress, { "walking 0", "last_step 1", "arrived 2" })
  same(check.lines(arrivals, "actor"), { "wolf#1" })
end)

reeve.test("step_toward takes the ticks given, and turns the walker", function(world)
  local wolf = world:spawn("wolf")
  wolf:step_toward({ x = 5, z = 0 }, 2)
  world:advance(2)
  same({ wolf.x, wolf.facing }, { 1, EAST })
end)

reeve.test("a goal's value is how near is enough", function(world)
  local wolf, rock = world:spawn("wolf"), world:spawn("rock", { x = 3 })
  same(wolf:step_toward({ target = rock, value = 3 }), "arrived")
  same(wolf:step_toward({ target = rock, value = 2 }), "last_step")
end)

reeve.test("step_toward says why it is blocked", function(world)
  local wolf = world:spawn("wolf")
  world:fill(-1, 0, -1, 1, 2, 1, "stone")
  world:fill(0, 0, 0, 0, 2, 0, "air")
  same({ wolf:step_toward({ x = 5, z = 0 }) }, { "blocked", "no path" })
end)

reeve.test("a host_moves kind gets one open-ended walk to its goal", function(world)
  local cart = world:spawn("cart")
  cart:step_toward({ x = 9, z = 4 })
  world:advance(50)
  same(check.lines(actions, "action", "x", "z", "ticks"), { "walk 9 4" })
  same({ cart.x, cart.action }, { 0, "walk" })
end)
