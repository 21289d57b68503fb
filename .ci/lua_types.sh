#!/bin/sh
# Runs lua-language-server over the Lua that .luarc.json does not ignore, and fails on any warning.
# Usage, from the top of the tree: lua_types.sh SCRATCH_FOLDER
set -u

output=$(lua-language-server --check=. --checklevel=Warning --check_format=pretty \
  --configpath="$PWD/.luarc.json" --logpath="$1/log" --metapath="$1/meta" 2>&1)

# Older versions exit with 0 whatever they find, so the verdict is read from the output.
case $output in
*'no problems found'*) ;;
*)
  printf '%s\n' "$output" | tr '\r' '\n' | grep -Ev '^ *$|^[>=]+ [0-9]+/[0-9]+' >&2
  exit 1
  ;;
esac
