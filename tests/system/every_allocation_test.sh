#!/bin/bash
# Fails each allocation of each call in turn, where `make test` samples those of the long calls.
set -eu
cd "$(dirname "$0")/../.."
REEVE_TEST_EVERY_ALLOCATION=1 "$BUILD/tests/unit/every_call_test"
