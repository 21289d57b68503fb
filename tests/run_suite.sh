#!/bin/sh
# Runs one test program: a line if it passes, and all of its output if it fails. Adds a line
# "PASSED FAILED" to the tally. A program that does not count its own tests counts as one.
# Usage: run_suite.sh TALLY_FILE NAME COMMAND...
set -u

tally=$1 name=$2
shift 2

output=$("$@" 2>&1 </dev/null)
code=$?

counts=$(printf '%s\n' "$output" | awk -v code="$code" '
  /^\[  PASSED  \] [0-9]+ test/ { passed += $4; counted = 1 }
  /^\[  FAILED  \] .*[0-9]+ test\(s\), listed below/ { failed += $(NF - 3) }
  /^[0-9]+ passed, [0-9]+ failed$/ { passed += $1; failed += $3; counted = 1 }
  END { print (counted ? passed : code == 0), (failed ? failed : code != 0) }')
echo "$counts" >>"$tally"

if [ "$code" = 0 ]; then
  printf '  %-6s %s (%s)\n' PASS "$name" "${counts% *}"
  printf '%s\n' "$output" | sed -n 's/^SKIP /  SKIP   /p'
else
  printf '%s\n  %-6s %s (exit code %s)\n' "$output" FAIL "$name" "$code"
  exit 1
fi
