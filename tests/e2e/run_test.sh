#!/bin/bash
# `reeve run`: what it tells, in each of its forms, and how it ends.
source "$(dirname "$0")/assertions.sh"

write_walker() {
  write_script walker.lua <<'LUA'
reeve.on("start", function()
  reeve.world:spawn("player"):intend("move", { x = 5, y = 0, z = 0 })
  print("off we go")
end)
LUA
}

write_clock() {
  write_script clock.lua <<<'reeve.every(1, function() print("tick " .. reeve.world:now()) end)'
}

# Actor 1 decides in every tick.
write_fidget() {
  write_script fidget.lua <<'LUA'
reeve.behavior({ name = "fidget", update = function() return reeve.SUCCESS, "restless" end })
reeve.intent({ name = "rest", lifetime = 3 })
reeve.behavior({ name = "rest", needs = "rest", update = function() return reeve.SUCCESS end })
reeve.selector({ name = "restless", slots = { "fidget", "rest" } })
reeve.kind({ name = "child", selector = "restless" })
reeve.on("start", function() reeve.world:spawn("child"):intend("rest") end)
LUA
}

write_faulty() {
  write_script faulty.lua <<<'reeve.every(2, function() error("out of cheese") end)'
}

# ---- As text -------------------------------------------------------------------------------------

test_a_walk_is_folded_into_its_start_and_arrival() {
  write_walker
  expect_exit 0 reeve run walker.lua --ticks 40
  expect_match stdout '^ +1  player#1 +spawns at \(0, 0, 0\)$'
  expect_count stdout 'player#1 +starts walking' 1
  expect_match stdout 'player#1 +arrives at \(5, 0, 0\)$'
  expect_count stdout 'player#1' 3
  expect_match stdout '^Ran 40 ticks: 1 actor, 5 actions, 0 faults\.$'
  expect_match stdout '^Wins: move 5$'
  expect_empty stderr
}

test_targets_reasons_and_declared_events_are_told() {
  write_script fight.lua <<'LUA'
reeve.kind({ name = "rat", attrs = { hp = { default = 9, notify = true } } })
reeve.event({ name = "squeak" })
reeve.on("start", function()
  local hero, rat = reeve.world:spawn("player"), reeve.world:spawn("rat", { x = 1 })
  hero:intend("klaunch", { label = "strike" })
  hero:intend("klaunch", { label = "strike", target = rat })
end)
reeve.on("action", function(e)
  e.target.hp = 0
  reeve.world:emit("squeak", { actor = e.target, label = "loudly", value = 2.5, data = { 1 } })
  e.target:despawn()
end)
LUA
  expect_exit 0 reeve run fight.lua --ticks 20
  expect_match stdout 'player#1 +drops intent klaunch strike: .+'
  expect_match stdout 'player#1 +cast strike -> rat#2$'
  expect_match stdout 'rat#2 +hp is now 0, from 9$'
  expect_match stdout 'rat#2 +squeak loudly 2.5 \[1\]$'
  expect_match stdout 'rat#2 +despawns'
  expect_no_match stdout 'action_done|idle'
}

test_zero_ticks_runs_none() {
  write_clock
  expect_exit 0 reeve run clock.lua --ticks 0
  expect_no_match stdout '^tick'
  expect_match stdout '^Ran 0 ticks'
}

test_the_summary_reports_starvation() {
  write_fidget
  expect_exit 0 reeve run fidget.lua --ticks 10
  expect_match stdout '^  rest waited while fidget won .*; 1 intent expired$'
}

test_a_fault_is_located_and_exits_with_3() {
  write_faulty
  expect_exit 3 reeve run faulty.lua --ticks 3
  expect_match stderr '^faulty.lua:2: .*out of cheese'
  expect_match stdout '^Ran 3 ticks.* 1 fault\.$'
  expect_match stdout '^  faulty.lua:2: every .*faulted 1 time$'
}

test_scripts_that_do_not_load_exit_with_1() {
  write_script broken.lua <<<'reeve.kind({'
  expect_exit 1 reeve run broken.lua --ticks 1
  expect_count stderr '^broken.lua:[0-9]+: ' 1
  expect_empty stdout
}

test_the_seed_alone_decides_the_random_stream() {
  write_script dice.lua <<<'reeve.every(1, function() print(math.random(1000000)) end)'
  roll() { reeve run dice.lua --ticks 5 --quiet "$@"; }
  expect_equal "$(roll)" "$(roll --seed 1 --rate 1000)"
  [[ $(roll) != "$(roll --seed 18446744073709551615)" ]] || fail "another seed rolled the same"
}

# ---- Reports that a flag asks for ----------------------------------------------------------------

test_quiet_leaves_only_prints_on_stdout() {
  write_walker
  expect_exit 0 reeve run walker.lua --ticks 40 --quiet --matrix 1 --trace 1 --profile
  expect_equal "$(<stdout)" 'off we go'
  expect_match stderr '^player#1, slots: 1 klaunch, 2 turn'
  expect_match stderr '^Profile$'
}

test_a_trace_shows_each_decision_once() {
  write_fidget
  expect_exit 0 reeve run fidget.lua --ticks 6 --trace 1 --trace 1
  expect_count stdout 'fidget.*restless' 6
}

test_a_matrix_keeps_the_latest_rows_in_order() {
  write_fidget
  expect_exit 0 reeve run fidget.lua --ticks 10005 --matrix 1
  expect_match stdout '^\(5 earlier rows left out\)$'
  expect_exit 0 reeve run fidget.lua --ticks 10005 --matrix 1 --json --quiet
  expect_json stderr '.[0] | .left_out == 5 and [.rows[].tick] == [range(6; 10006)]'
}

test_watching_nobody_is_pointed_out() {
  write_walker
  expect_exit 0 reeve run walker.lua --ticks 5 --matrix 1 --matrix 99 --trace 98
  expect_match stderr '--matrix 99: there is no such actor'
  expect_match stderr '--trace 98: there is no such actor'
  expect_count stderr . 2
}

test_the_profile_counts_calls() {
  write_clock
  expect_exit 0 reeve run clock.lua --ticks 7 --profile
  expect_match stdout '^ +[0-9.]+ +[0-9.]+ +7 +0 +[1-9][0-9]+ +[1-9][0-9]+  every .*clock.lua:2$'
  expect_match stdout '^ +[0-9.]+ +[0-9.]+ +[0-9.]+  collector$'
}

test_the_profile_shows_the_budget_used() {
  cat >loop.lua <<'LUA'
local reeve = require("reeve")
reeve.every(1, function()
  for _ = 1, reeve.world:now() * 10000 do
  end
end)
LUA
  expect_exit 0 reeve run loop.lua --ticks 3 --json --profile
  expect_json stdout 'map(select(.type == "profile"))[0] | .callbacks[0] as $loop |
    ($loop.budget_used / 1000 | floor) == 60 and ($loop.most_budget_used / 1000 | floor) == 30 and
    (.phases | map(.name)) == ["reload", "timers", "villages", "actors", "events", "collector"] and
    (.phases | all(.ticks == 3)) and .phases[1].nanoseconds >= $loop.nanoseconds'
}

# ---- As JSON -------------------------------------------------------------------------------------

test_json_makes_every_line_an_object() {
  write_walker
  expect_exit 0 reeve run walker.lua --ticks 40 --json --matrix 1 --trace 1 --profile
  expect_json stdout 'map(.type) | unique == ["decision", "event", "matrix", "print", "profile", "summary"]'
  expect_json stdout 'any(. == {type: "print", tick: 1, text: "off we go"})'
  expect_json stdout 'map(select(.name == "action") | [.kind, .action, .x]) == [range(1; 6) | ["player", "walk", .]]'
  expect_json stdout 'any(.type == "decision" and .winner == "move" and .status == "running")'
  expect_json stdout 'any(.type == "profile" and .callbacks[0].nanoseconds > 0)'
  expect_json stdout 'last | .ticks == 40 and .actions == 5 and .winners[0].name == "move"'
}

test_json_carries_a_records_data() {
  write_script data.lua <<'LUA'
reeve.event({ name = "note" })
reeve.on("start", function()
  local hero = reeve.world:spawn("player")
  reeve.world:emit("note", { data = {
    list = { -1, 2.5, true, "" }, who = hero, keyed = { [7] = "seven", [hero] = "hero" },
    huge = math.huge, broken = "a\255\"é\n",
  } })
end)
LUA
  expect_exit 0 reeve run data.lua --ticks 1 --json
  expect_json stdout 'map(select(.name == "note").data) == [{
    list: [-1, 2.5, true, ""], who: {actor: 1}, keyed: {"7": "seven", "#1": "hero"},
    huge: null, broken: "a\ufffd\"é\n"}]'
}

test_json_stays_clean_when_a_script_faults() {
  write_faulty
  expect_exit 3 reeve run faulty.lua --ticks 3 --json
  expect_json stdout 'last | .faults == 1 and .faulted[0].where == "faulty.lua:2"'
  expect_match stderr 'out of cheese'
}

# ---- Ending --------------------------------------------------------------------------------------

test_a_signal_ends_the_run_with_its_summary() {
  write_clock
  for signal in INT TERM; do
    reeve run clock.lua --rate 0.001 >"$signal.out" &
    wait_for_line "$signal.out" '^tick 1$' # Which also shows that prints are not held back.
    kill "-$signal" $!
    wait $! || fail "SIG$signal gave exit code $?"
    expect_match "$signal.out" '^Ran 1 tick:'
  done
}

test_a_closed_pipe_ends_the_run_quietly() {
  write_clock
  reeve run clock.lua --ticks 1000000000000 2>stderr | head -n 1 >stdout
  expect_equal "${PIPESTATUS[0]}" 0
  expect_equal "$(<stdout)" 'tick 1'
  expect_empty stderr
}

test_output_that_cannot_be_written_is_a_failure() {
  write_clock
  expect_exit 1 sh -c 'exec reeve run clock.lua --ticks 1000000000000 >/dev/full'
  expect_match stderr 'could not write to standard output'
}

run_tests
