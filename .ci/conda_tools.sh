#!/bin/sh
# Installs into PREFIX, from conda-forge, those of the programs that are not on PATH.
# Usage: conda_tools.sh PREFIX PROGRAM...
set -eu

prefix=$1
shift

missing=''
for program in "$@"; do
  command -v "$program" >/dev/null 2>&1 || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

if ! command -v micromamba >/dev/null 2>&1; then
  echo "Missing:$missing. Put them on PATH, or install micromamba, which then fetches them." >&2
  exit 1
fi

echo "Installing into $prefix with micromamba: $*"
micromamba create -y -q -p "$prefix" -c conda-forge "$@" >/dev/null
