# shellcheck shell=bash
# What the tests of installing share: a make of their own, and what must work afterwards.
source "$(dirname "${BASH_SOURCE[0]}")/assertions.sh"

VERSION=$(reeve --version | cut -d ' ' -f 2)

# Nothing given to the make that runs the tests may send an installation out of the scratch folder.
unset MAKEFLAGS MFLAGS MAKELEVEL DESTDIR LD_LIBRARY_PATH

# make_here TARGET SETTING...  Runs on the tree and the build under test.
make_here() { make -C "$ROOT" BUILD="$BUILD" PREFIX="$PWD/prefix" "$@"; }

use_prefix() { export PKG_CONFIG_PATH=$1/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}; }

# build_host SOURCE FLAG...  Writes `host`.
build_host() { expect_exit 0 ${CC:-cc} ${SANITIZE:+"-fsanitize=$SANITIZE"} "$@" -o host; }

expect_host_walks() {
  expect_exit 0 "$1"
  expect_match stdout ': arrived '
}

expect_a_new_mod_works() {
  expect_exit 0 "$1" new m
  expect_exit 0 "$1" test m
  expect_match stdout '^[1-9][0-9]* passed, 0 failed$'
  expect_exit 0 "$1" run m --ticks 100
  expect_match stdout '^Ran 100 ticks: .* 0 faults'
}

expect_nothing_of_ours() { expect_equal "$(find "$1" -mindepth 1 ! -type d -o -name reeve)" ''; }
