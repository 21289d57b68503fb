#!/bin/bash
# `reeve replay`: verifying a recording, looking into it, and comparing it with edited scripts.
source "$(dirname "$0")/assertions.sh"

GROUND=$ROOT/scripts/demos/hunting_ground
PICKUP=$ROOT/scripts/demos/pickup_accident/pickup.lua

record() { reeve run "$@" --store world.db --quiet >/dev/null; }

# write_worker PATH LIMIT  Actor 1 works up to that tick, and rests from then on.
write_worker() {
  write_script "$1" <<LUA
reeve.village_rules({ autosave_interval = 10 })
reeve.behavior({ name = "work", update = function()
  return reeve.world:now() <= $2 and reeve.SUCCESS or reeve.FAILURE, "shift"
end })
reeve.behavior({ name = "rest", update = function() return reeve.SUCCESS end })
reeve.selector({ name = "day", slots = { "work", "rest" } })
reeve.kind({ name = "worker", selector = "day" })
reeve.on("start", function() reeve.world:spawn("worker") end)
LUA
}

test_a_replay_needs_only_the_store_and_leaves_it_alone() {
  write_worker mod/worker.lua 15
  record mod --ticks 25
  write_worker mod/worker.lua 30
  record mod --ticks 20
  rm -r mod
  before=$(cksum world*)
  expect_exit 0 reeve replay world.db
  expect_equal "$(<stdout)" 'Replayed 45 ticks, up to tick 45: 8 hashes match, the last at tick 45.'
  expect_equal "$(cksum world*)" "$before"
}

test_an_opening_resets_locals_in_the_replay_too() {
  write_script local.lua <<'LUA'
local count = 0
reeve.every(1, function() count = count + 1; reeve.world.storage.count = count end)
LUA
  record local.lua --ticks 5
  record local.lua --ticks 5
  expect_exit 0 reeve replay world.db
}

test_the_settings_of_each_opening_are_replayed() {
  write_script busy.lua <<'LUA'
reeve.every(1, function()
  for i = 1, 10000 do reeve.world.storage.reached = i + math.random() end
end)
LUA
  record busy.lua --ticks 2 --seed 9
  expect_exit 3 record busy.lua --ticks 2 --budget 20000
  expect_exit 0 reeve replay world.db
}

test_reloads_are_replayed_however_they_ended() {
  write_worker worker.lua 5
  mkfifo pipe
  reeve run worker.lua --store world.db --input pipe --lockstep --json >run.out 2>run.err &
  exec 3>pipe
  reload_and_advance() {
    printf '%s\n' '{"call":"reload"}' '{"call":"advance","ticks":10}' >&3
    wait_for_line run.out "\"tick\",\"tick\":$1"
  }
  wait_for_line run.out ready
  write_worker worker.lua 25
  reload_and_advance 10
  echo 'syntax error' >worker.lua
  reload_and_advance 20
  write_worker worker.lua 0
  echo 'reeve.migration({ name = "m", world = function() error("no") end })' >>worker.lua
  reload_and_advance 30
  exec 3>&-
  wait $! || expect_equal $? 3
  expect_exit 0 reeve replay world.db --matrix 1 --json
  expect_json stdout '.[0].rows | map(select(.winner == "work").tick) == [range(1; 26)]'
}

# The second heir takes an earlier slot than the first, and so has a lower number.
test_a_comparison_finds_actors_in_reused_slots() {
  write_worker mod/worker.lua 15
  write_script mod/zoo.lua <<'LUA'
local world = reeve.world
reeve.kind({ name = "statue" })
reeve.on("start", function()
  world.storage.statues = {}
  for i = 1, 1000 do world.storage.statues[i] = world:spawn("statue") end
end)
reeve.every(3, function()
  world:spawn("statue")
  table.remove(world.storage.statues):despawn()
end)
LUA
  record mod --ticks 20
  write_worker mod/worker.lua 18
  expect_exit 0 timeout 60 "$BUILD/reeve" replay world.db --with mod
  expect_match stdout 'first decision that differs is at tick 16, by worker#1'
}

# Recovery starts from a snapshot, and so loses a local that the replay keeps.
test_a_replay_that_differs_names_the_tick() {
  write_script local.lua <<'LUA'
reeve.village_rules({ autosave_interval = 10 })
local count = 0
reeve.every(1, function() count = count + 1; reeve.world.storage.count = count end)
LUA
  mkfifo pipe
  reeve run local.lua --store world.db --input pipe --lockstep --json >run.out &
  exec 3>pipe
  echo '{"call":"advance","ticks":25}' >&3
  wait_for_line run.out '"tick","tick":25'
  kill -KILL $!
  wait $! || true
  record local.lua --ticks 10
  expect_exit 1 reeve replay world.db
  expect_match stderr '^world.db: the replay differs at tick 25: .* up to tick 20'

  record local.lua --ticks 10 --trim-journal
  expect_exit 0 reeve replay world.db
  expect_match stdout '^Replayed 10 ticks, up to tick 45'
}

test_a_matrix_is_shown_for_any_span() {
  write_worker worker.lua 15
  record worker.lua --ticks 15
  record worker.lua --ticks 15
  expect_exit 0 reeve replay world.db --matrix 1 --from 14 --to 17 --json
  expect_json stdout '.[0].rows | map([.tick, .winner]) == [[14, "work"], [15, "work"], [16, "rest"], [17, "rest"]]'
  expect_exit 0 reeve replay world.db --matrix 1 --from 14 --to 17
  expect_match stdout '^worker#1, slots: 1 work, 2 rest'
  expect_exit 1 reeve replay world.db --from 31
  expect_match stderr 'up to 30$'
  expect_exit 2 reeve replay world.db --from 3 --to 2
}

test_an_edit_shows_its_first_difference_and_the_wins() {
  write_worker old.lua 15
  write_worker new.lua 12
  record old.lua --ticks 10
  record old.lua --ticks 10
  expect_exit 0 reeve replay world.db --with new.lua
  expect_match stdout '^The first decision that differs is at tick 13, by worker#1'
  expect_match stdout '^work +15 +12 +-20%$'
  expect_match stdout '^rest +5 +8 +\+60%$'
  expect_exit 0 reeve replay --with new.lua world.db --json --from 15
  expect_json stdout '.[0] | .wins.work == {before: 1, after: 0} and (.first_decision
    | .tick == 15 and .before.decision.winner == "work" and .after.decision.winner == "rest")'
}

test_the_same_scripts_differ_in_nothing() {
  record "$GROUND" --ticks 300
  expect_exit 0 reeve replay world.db --with "$GROUND"
  expect_match stdout '^No decision differs'
  expect_no_match stdout 'event|%'
  expect_empty stderr
}

test_the_pickup_accident_is_exposed() {
  record "$GROUND" --ticks 2000
  expect_exit 0 reeve replay world.db --with "$GROUND" "$PICKUP"
  expect_match stdout '^The first decision that differs is at tick [0-9]+, by player#'
  expect_match stdout '^pickup +0 +[0-9]+ +new$'
  expect_match stdout '^  launch waited while pickup won'
  expect_match stderr 'pickup.lua:[0-9]+: '
  mv stdout whole
  expect_exit 0 reeve replay world.db --with "$PICKUP"
  expect_match stderr 'added to the recorded ones'
  cmp stdout whole
}

test_an_edit_that_leaves_files_out_or_does_not_load_is_pointed_out() {
  record "$GROUND" --ticks 10
  expect_exit 0 reeve replay world.db --with "$GROUND/ground.lua"
  expect_match stderr 'clicks.lua is left out'
  write_script broken.lua <<<'error("broken")'
  expect_exit 1 reeve replay world.db --with "$GROUND" broken.lua
  expect_match stderr '^broken.lua:2: broken'
}

run_tests
