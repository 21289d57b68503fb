#!/bin/bash
# Every demo runs without a fault, and the hunting ground is the same from one run to the next.
source "$(dirname "$0")/assertions.sh"

shopt -s nullglob
DEMOS=("$ROOT"/scripts/demos/*/ "$ROOT"/scripts/demos/*.lua)

test_every_demo_runs_without_a_fault() {
  ((${#DEMOS[@]} > 0)) || fail "found no demos"
  for demo in "${DEMOS[@]}"; do
    expect_exit 0 reeve run "$demo" --ticks 1000
    expect_match stdout '^Ran 1000 ticks: .* 0 faults\.$'
    expect_match stdout '#1 +spawns'
  done
}

test_the_hunting_ground_repeats_itself() {
  expect_exit 0 reeve run "$ROOT/scripts/demos/hunting_ground" --ticks 400 --json
  expect_json stdout 'any(.action == "cast")'
  reeve run "$ROOT/scripts/demos/hunting_ground" --ticks 400 --json | cmp - stdout
}

run_tests
