#!/bin/bash
# Setting up a fresh machine, played out on a PATH that holds only stand-ins for its tools.
source "$(dirname "$0")/assertions.sh"

write_tool() {
  printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
  chmod +x "bin/$1"
}

# make_bare_machine USER_ID  It has no compiler, no pkg-config and no package manager.
make_bare_machine() {
  mkdir bin installable
  ln -s "$(type -P env)" "$(type -P grep)" "$(type -P cp)" bin
  write_tool id "echo $1"
  for tool in cc objcopy pkg-config; do
    write_tool "$tool" true
    mv "bin/$tool" installable
  done
}

# Its lists know libmsgpack-c-dev only once they have been updated.
add_apt() {
  write_tool apt-get 'echo "$DEBIAN_FRONTEND $*" >>apt.log
    case "$*" in *install*) cp installable/* bin ;; esac'
  write_tool apt-cache '[ -f apt.log ] && echo Version: 6'
}

packages() {
  env -i PATH="$PWD/bin" /bin/sh "$ROOT/.ci/packages.sh" "$@"
}

test_checking_names_what_is_missing_and_installs_nothing() {
  make_bare_machine 0
  add_apt
  expect_exit 1 packages check library command
  expect_match stderr 'apt-get install gcc .*pkg-config liblua5.4-dev libmsgpack-dev libjansson-dev libsqlite3-dev libmicrohttpd-dev$'
  expect_empty apt.log
}

test_installing_updates_first_and_says_so() {
  make_bare_machine 0
  add_apt
  expect_exit 0 packages install library
  expect_match stdout '^Installing: gcc .*libmsgpack-c-dev$'
  head -n 1 apt.log >first_call
  expect_match first_call '^noninteractive .* update$'
  expect_match apt.log '^noninteractive .* install -y .*libmsgpack-c-dev$'
  expect_exit 0 packages install library
  expect_empty stdout
}

test_an_ordinary_user_installs_through_sudo() {
  make_bare_machine 1000
  add_apt
  expect_exit 1 packages install library
  expect_match stderr '^Install as root with: apt-get install gcc'
  write_tool sudo 'echo "$*" >>sudo.log; exec "$@"'
  expect_exit 0 packages install library
  expect_count sudo.log apt-get 2
}

test_another_system_is_told_what_to_install() {
  make_bare_machine 0
  expect_exit 1 packages install library
  expect_match stderr '^Missing: a C compiler .*Lua .*msgpack-c\.$'
  expect_no_match stderr apt-get
}

run_tests
