#!/bin/bash
# The command's --budget and --memory-cap.
source "$(dirname "$0")/assertions.sh"

test_the_budget_reaches_run_check_and_test() {
  write_script mod/main.lua <<<'for _ = 1, 5000000 do end'
  for command in 'run --ticks 1' check test; do
    expect_exit 0 reeve $command mod
    expect_exit 0 reeve $command mod --budget 0
    expect_exit 1 reeve $command mod --budget 10000
    expect_match stderr '^mod/main.lua:2: .*budget'
  done
}

test_the_memory_cap_reaches_run_check_and_test() {
  write_script mod/main.lua <<<'local _ = ("x"):rep(20000000)'
  for command in 'run --ticks 1' check test; do
    expect_exit 0 reeve $command mod --memory-cap 1G
    expect_exit 1 reeve $command mod --memory-cap 16m
    expect_match stderr 'memory cap of 16777216 bytes'
  done
}

test_a_run_goes_on_past_the_memory_cap() {
  write_script mod/main.lua <<'LUA'
reeve.every(2, function() reeve.world.storage.hoard = ("x"):rep(20000000) end)
reeve.every(5, function() print("alive") end)
LUA
  expect_exit 3 reeve run mod --ticks 5 --quiet --budget 0 --memory-cap 16384K
  expect_count stderr 'memory cap of 16777216 bytes' 1
  expect_equal "$(<stdout)" alive
}

test_a_malformed_limit_is_wrong_usage() {
  for bytes in '' M -1 1.5G 1MB 1T 17179869184G; do
    expect_exit 2 reeve check mod --memory-cap "$bytes"
    expect_match stderr '--memory-cap needs a whole number'
  done
  expect_exit 2 reeve check mod --budget -1
}

run_tests
