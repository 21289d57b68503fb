#!/bin/sh
# Runs one test program: a line if it passes, and all of its output if it fails.
# Usage: run_suite.sh NAME COMMAND...
set -u

name=$1
shift

if output=$("$@" 2>&1 </dev/null); then
  tally=$(printf '%s\n' "$output" | awk '
    /^\[  PASSED  \] [0-9]+/ { passed += $4 }
    /^[0-9]+ passed, 0 failed$/ { passed += $1 }
    END { if (passed) printf " (%d passed)", passed }')
  printf '  %-6s %s%s\n' PASS "$name" "$tally"
else
  printf '%s\n  %-6s %s (exit %s)\n' "$output" FAIL "$name" "$?"
  exit 1
fi
