#!/bin/bash
# Fails each allocation of each call in turn, where `make test` samples those of the long calls.
# That is some 30,000 trials, so each processor takes a share.
set -eu
cd "$(dirname "$0")/../.."

program=$BUILD/tests/unit/calls_without_memory_test
shares=$(getconf _NPROCESSORS_ONLN)
workers=()
for ((share = 1; share <= shares; share++)); do
  {
    output=$(REEVE_TEST_ALLOCATION_SHARE=$share/$shares "$program" 2>&1) ||
      { printf 'Share %s/%s:\n%s\n' "$share" "$shares" "$output" && false; }
  } &
  workers+=($!)
done

code=0
for worker in "${workers[@]}"; do wait "$worker" || code=1; done
exit $code
