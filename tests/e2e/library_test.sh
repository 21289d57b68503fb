#!/bin/bash
# The libraries as a host meets them: what they export, and the minimal host on each.
source "$(dirname "$0")/assertions.sh"

declared_functions() {
  grep '^REEVE_API' "$ROOT/runtime/include/reeve.h" | grep -Eo 'reeve_[a-z_]+\(' | tr -d '(' | sort
}

expect_exports_match_the_header() {
  declared_functions >declared
  nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort >exported
  diff -u declared exported
}

test_the_shared_library_exports_exactly_the_header() {
  expect_exports_match_the_header --dynamic "$BUILD/libreeve.so"
}

test_the_static_library_exports_exactly_the_header() {
  expect_exports_match_the_header --extern-only "$BUILD/libreeve.a"
}

test_the_minimal_host_walks_its_player() {
  for linkage in static shared; do
    expect_exit 0 "$BUILD/examples/minimal-$linkage"
    expect_match stdout 'action walk \(3, 0, 2\)$'
    expect_match stdout ': arrived '
  done
}

test_the_minimal_host_reports_a_missing_mod() {
  expect_exit 1 "$BUILD/examples/minimal-static" no_such_mod
  expect_match stderr 'no_such_mod'
}

run_tests
