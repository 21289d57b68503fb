#!/bin/bash
# Utility AI through the command: load errors, warnings, faults, what a run shows, and the pictures.
source "$(dirname "$0")/assertions.sh"

# expect_refusal LUA PATTERN  The one line of Lua does not load, and the error names that line.
expect_refusal() {
  write_script mod/main.lua <<<"$1"
  expect_exit 1 reeve check mod
  expect_match stderr "^mod/main.lua:2: .*$2"
}

refuse_consideration() { expect_refusal "reeve.consideration({ name = 'c', $1 })" "\"c\".*$2"; }
refuse_curve() { refuse_consideration "input = 'a', curve = $1" "$2"; }
refuse_range() { refuse_consideration "input = 'a', range = $1" "$2"; }
refuse_set() { expect_refusal "reeve.utility({ name = 's', $1 })" "\"s\".*$2"; }
refuse_option() { refuse_set "options = { { name = 'o', $1 } }" "$2"; }

# write_diner CURVE  With a linear curve it eats, and with a square it rests.
write_diner() {
  write_script mod/main.lua <<LUA
reeve.consideration({ name = "hungry", input = "hunger", curve = $1 })
reeve.utility({
  name = "day",
  every = 2,
  options = {
    { name = "eat", considerations = "hungry", targets = function(diner) return { diner } end },
    { name = "rest", weight = 0.5 },
  },
})
reeve.kind({ name = "diner", utility = "day", attrs = { hunger = 0.6 } })
reeve.on("start", function() reeve.world:spawn("diner") end)
LUA
}

# ---- Load errors ---------------------------------------------------------------------------------

test_an_unknown_curve_is_refused() {
  refuse_curve "{ type = 'logistik' }" 'unknown type "logistik" \(did you mean "logistic"'
  refuse_curve "{ slop = 2 }" 'did you mean "slope"'
  refuse_curve "'linear'" 'curve must be a table'
}

test_a_curve_parameter_must_be_finite() {
  refuse_curve "{ slope = 1 / 0 }" 'not finite'
  refuse_curve "{ x_shift = 0 / 0 }" 'NaN'
}

test_a_curve_that_forgot_its_type_is_refused() {
  refuse_curve "{ exponent = 3 }" 'exponent goes with type'
  refuse_curve "{ points = { { 0, 0 } } }" 'points go with type'
}

test_unordered_points_are_refused() {
  refuse_curve "{ type = 'points', points = { { 0.5, 0 }, { 0.2, 1 } } }" '0.2 follows 0.5'
  refuse_curve "{ type = 'points', points = { { 0.5, 0 }, { 0.5, 1 } } }" 'not in order'
}

test_malformed_points_are_refused() {
  refuse_curve "{ type = 'points' }" '"points" is missing'
  refuse_curve "{ type = 'points', points = {} }" 'no points'
  refuse_curve "{ type = 'points', points = { 0, 1 } }" 'list of two'
  refuse_curve "{ type = 'points', points = { { 0, 0 / 0 } } }" 'not finite'
  refuse_curve "{ type = 'points', points = { { 0, 0 } }, slope = 2 }" 'unknown field "slope"'
}

test_an_empty_range_is_refused() {
  refuse_range '{ 3, 3 }' 'from 3 to 3 is empty'
  refuse_range '{ 1, 0 }' 'invert = true'
  refuse_range "{ 'hp', 'hp' }" 'empty'
}

test_a_malformed_range_is_refused() {
  refuse_range '{ 1 }' 'list of two'
  refuse_range '{ 0, true }' 'must be a number'
  refuse_range "{ 0 / 0, 'hp' }" 'not finite'
  refuse_range '{ -1e308, 1e308 }' 'not finite'
}

test_an_input_is_a_name_or_a_function() {
  refuse_consideration '' '"input" is missing'
  refuse_consideration 'input = 3' "a field's name or a function"
}

test_an_unknown_aggregate_or_way_of_choosing_is_refused() {
  refuse_option "aggregate = 'sum'" 'unknown aggregate "sum".*product, average, maximum, minimum'
  refuse_set "choose = 'best'" 'highest, weighted'
}

test_an_unknown_consideration_is_refused() {
  expect_refusal "reeve.consideration({ name = 'peckish', input = 'a' }) \
    reeve.utility({ name = 's', options = { { name = 'o', considerations = { 'pekish' } } } })" \
    'option "o": unknown consideration "pekish" \(did you mean "peckish"'
}

test_an_unknown_set_is_refused_wherever_it_is_named() {
  expect_refusal "reeve.kind({ name = 'k', utility = 'absent' })" '"absent"'
  expect_refusal "reeve.extend({ kind = 'player', utility = 'absent' })" '"absent"'
  expect_refusal "reeve.extend({ utility = 'absent', options = {} })" '"absent"'
  expect_refusal "reeve.extend({ selector = 'player', auto = 'absent' })" '"absent"'
}

test_amounts_out_of_bounds_are_refused() {
  refuse_option 'weight = -1' weight
  refuse_option 'hold = -1' hold
  refuse_option 'cooldown = 0.5' cooldown
  refuse_set 'every = 0' every
  refuse_set 'tolerance = -1' tolerance
  refuse_set 'momentum = 1 / 0' momentum
}

test_a_second_option_of_one_name_names_both_places() {
  write_script mod/a.lua <<<"reeve.utility({ name = 's', options = { { name = 'o' } } })"
  expect_refusal "reeve.extend({ utility = 's', options = { { name = 'o' } } })" 'mod/a.lua:2'
}

# ---- Warnings and faults -------------------------------------------------------------------------

write_needy_set() {
  write_script mod/main.lua <<LUA
reeve.consideration({ name = "drained", input = "juice" })
reeve.utility({ name = "s", options = { { name = "o", considerations = "drained" } } })
reeve.selector({ name = "by_set", slots = {}, auto = "s" })
reeve.kind({ name = "k", $1 })
reeve.on("start", function() reeve.world:spawn("k") end)
LUA
}

test_check_warns_of_an_attribute_that_the_kind_lacks() {
  for use in 'utility = "s"' 'selector = "by_set"'; do
    write_needy_set "$use"
    expect_exit 0 reeve check mod
    expect_match stderr '^mod/main.lua:2: warning: consideration "drained" .*kind "k".*"juice"'
  done
}

test_a_missing_input_is_logged_once_and_names_the_consideration() {
  write_needy_set 'utility = "s"'
  expect_exit 3 reeve run mod --ticks 10
  expect_count stderr '^mod/main.lua:2: .*"juice".*in consideration "drained", actor k#1' 1
  expect_match stdout '^Ran 10 ticks'
}

# ---- What a run shows ----------------------------------------------------------------------------

test_a_run_tells_each_change_of_option_once() {
  write_diner '{}'
  expect_exit 0 reeve run mod --ticks 10
  expect_count stdout chooses 1
  expect_match stdout '^ +1  diner#1 +chooses eat -> diner#1$'
}

test_a_set_that_falls_silent_gets_no_line() {
  write_script mod/main.lua <<'LUA'
reeve.utility({ name = "once", options = { { name = "wave", cooldown = 99 } } })
reeve.kind({ name = "k", utility = "once" })
reeve.on("start", function() reeve.world:spawn("k") end)
LUA
  expect_exit 0 reeve run mod --ticks 3
  expect_count stdout 'chooses|option_changed' 1
  expect_exit 0 reeve run mod --ticks 3 --json
  expect_json stdout 'map(select(.name == "option_changed") | [.utility, .option])
    == [["once", "wave"], ["once", null]]'
}

test_a_trace_shows_the_scores_in_the_ticks_of_their_set() {
  write_diner '{}'
  write_script mod/more.lua <<'LUA'
reeve.utility({ name = "whim", options = { { name = "hum" } } })
reeve.extend({ kind = "diner", utility = "whim" })
LUA
  expect_exit 0 reeve run mod --ticks 4 --trace 1
  expect_empty stderr
  expect_count stdout '^tick . diner#1 utility whim chose hum$' 4
  expect_count stdout 'utility day' 2
  expect_match stdout '^tick 3 diner#1 utility day chose eat -> #1$'
  expect_count stdout '^  0.600 eat -> #1: hungry\(0.6\) = 0.600$' 2
  expect_no_match stdout 'no decision'
}

test_a_json_trace_has_every_score() {
  write_diner '{}'
  expect_exit 0 reeve run mod --ticks 2 --trace 1 --json
  expect_json stdout 'map(select(.type == "choice")) == [{
    type: "choice", tick: 1, actor: 1, kind: "diner", utility: "day", option: "eat", target: 1,
    score: 0.6, holds_until: 1, options: [
      {name: "eat", target: 1, score: 0.6, considerations: [{name: "hungry", input: 0.6, value: 0.6}]},
      {name: "rest", score: 0.5, considerations: []}]}]'
}

test_random_choices_follow_the_seed() {
  write_script mod/main.lua <<'LUA'
reeve.utility({ name = "coin", choose = "weighted", options = { { name = "a" }, { name = "b" } } })
reeve.kind({ name = "k", utility = "coin" })
reeve.on("start", function() reeve.world:spawn("k") end)
LUA
  expect_equal "$(reeve run mod --ticks 64 --seed 7)" "$(reeve run mod --ticks 64 --seed 7)"
  [[ $(reeve run mod --ticks 64 --seed 7) != "$(reeve run mod --ticks 64 --seed 8)" ]] ||
    fail 'the seed makes no difference'
}

test_editing_a_curve_under_watch_changes_the_choice() {
  write_diner '{ type = "linear" }'
  write_script mod/voice.lua <<<'reeve.on("option_changed", function(e) print(e.option) end)'
  reeve run mod --watch --quiet >stdout 2>stderr &
  local run=$!
  wait_for_line stdout eat
  write_diner '{ type = "exponential" }'
  wait_for_line stdout rest
  kill -TERM "$run"
  wait "$run"
  expect_equal "$(xargs <stdout)" 'eat rest'
}

# ---- The manual ----------------------------------------------------------------------------------

test_the_pictures_show_what_the_curves_do() {
  sh "$ROOT/docs/curves/draw.sh" reeve .
  for picture in {binary,linear,exponential,logistic,points}.svg; do
    cmp -s "$picture" "$ROOT/docs/curves/$picture" ||
      fail "$picture is stale: run sh docs/curves/draw.sh build/reeve"
  done
}

run_tests
