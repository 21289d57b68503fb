#!/bin/bash
# Runs the samples of README.md and docs/*.md, and checks the pages' links.
#
# A sample is a ```lua block whose first line is a comment with its path: `-- MOD/FILE.lua`. A page's
# samples with the same MOD make one mod, which must load without warnings, run without faults and
# pass its tests. Other Lua blocks are fragments, and are left alone.
#
# A ```console block that starts with `$ build/reeve ARGS` is run among that page's mods, with
# scripts/ at hand. Each further line of it, but for `...`, must be a line of the output.
source "$(dirname "$0")/assertions.sh"

PAGES=("$ROOT/README.md" "$ROOT"/docs/*.md)

# Writes a page's mods into the present folder, and its console blocks as N.console.
extract() {
  awk '
    /^```/ { close(file); file = ""; language = substr($0, 4); opened = NR; next }
    NR == opened + 1 && language == "lua" && /^-- [a-z0-9_]+\/[a-z0-9_\/]+\.lua$/ {
      file = folder = $2
      sub(/\/[^\/]*$/, "", folder)
      system("mkdir -p " folder)
    }
    NR == opened + 1 && language == "console" && /^\$ build\/reeve / { file = NR ".console" }
    file { print >file }
  ' "$1"
}

# Calls a function in a folder of its own for each page, after extracting that page there.
for_each_page() {
  shopt -s nullglob
  for page in "${PAGES[@]}"; do
    echo "in $page"
    mkdir "${page##*/}"
    cd "${page##*/}"
    extract "$page"
    "$1"
    cd ..
  done
}

run_mods() {
  for mod in */; do
    expect_exit 0 reeve check "$mod"
    expect_empty stderr
    expect_exit 0 reeve run "$mod" --ticks 200
    expect_exit 0 reeve test "$mod"
    found=$((found + 1))
  done
}

run_consoles() {
  local arguments line
  ln -s "$ROOT/scripts" scripts
  for block in *.console; do
    read -ra arguments <"$block"
    reeve "${arguments[@]:2}" >stdout 2>&1 || true # Some blocks show an error.
    while IFS= read -r line; do
      [[ $line == ... ]] || grep -Fxq -- "$line" stdout || fail "${arguments[*]} lacks: $line"
    done < <(tail -n +2 "$block")
    found=$((found + 1))
  done
}

test_every_sample_loads_runs_and_passes_its_tests() {
  local found=0
  for_each_page run_mods
  ((found > 0)) || fail 'no page has a sample'
}

test_every_console_block_shows_real_output() {
  local found=0
  for_each_page run_consoles
  ((found > 0)) || fail 'no page has a console block'
}

test_every_link_leads_to_a_file() {
  for page in "${PAGES[@]}"; do
    for link in $(grep -oE '\]\([^):#]+[)#]' "$page" | sed 's/^..//; s/.$//'); do
      [[ -e ${page%/*}/$link ]] || fail "$page links to $link, which does not exist"
    done
  done
}

test_the_readme_lists_every_page() {
  for page in "$ROOT"/docs/*.md; do
    expect_match "$ROOT/README.md" "\(docs/${page##*/}\)"
  done
}

test_the_c_reference_names_every_function_status_and_callback_of_the_header() {
  local header=$ROOT/runtime/include/reeve.h
  for name in $(grep -E '^(REEVE_API|static inline) ' "$header" | grep -Eo 'reeve_[a-z_]+\(' | tr -d '(') \
    $(sed -n '/^typedef enum reeve_status/,/^}/p' "$header" | grep -Eo 'REEVE_[A-Z_]+') \
    $(sed -nE 's/^  reeve_[a-z_]+_fn \*([a-z_]+);.*/\1/p' "$header"); do
    expect_match "$ROOT/docs/c-api.md" "\`$name\`"
  done
}

run_tests
