#!/bin/bash
# Files as modders save them: encodings, names, what is ignored, and the limits.
source "$(dirname "$0")/assertions.sh"

# In GBK, 乗 ends in the byte of a backslash and 乚 in that of a closing bracket.
sample() {
  cat <<'LUA'
-- 钓鱼：在水边使用
print("金创药乗", [[骷髅乚]], #[[
a
b]])
LUA
}
SAMPLE_OUTPUT=$'金创药乗\t骷髅乚\t3'

to() { iconv -f utf-8 -t "$1"; }
with_bom() { printf '\xef\xbb\xbf' && cat; }
with_crlf() { sed 's/$/\r/'; }

# expect_output TEXT ARGUMENT...  What the mods print as they load.
expect_output() {
  expect_exit 0 reeve run --ticks 0 --quiet "${@:2}"
  expect_equal "$(<stdout)" "$1"
}

# expect_refusal PATTERN ARGUMENT...
expect_refusal() {
  expect_exit 1 reeve check "${@:2}"
  expect_match stderr "$1"
  to utf-16 <stderr >/dev/null || fail 'the message is not valid UTF-8'
}

save_in_every_form() {
  cat >plain.lua
  with_bom <plain.lua >bom.lua
  with_crlf <plain.lua >crlf.lua
  tr '\n' '\r' <plain.lua >cr.lua
  with_crlf <bom.lua | to utf-16le >utf16le.lua
  to utf-16be <bom.lua >utf16be.lua
  to utf-32le <bom.lua >utf32le.lua
  to gbk <crlf.lua >gbk.lua
  to gb18030 <bom.lua >gb18030_bom.lua
  { cat gbk.lua && printf '\x1a'; } >dos.lua
}

test_every_form_gives_the_same_result() {
  sample | save_in_every_form
  for file in *.lua; do expect_output "$SAMPLE_OUTPUT" "$file"; done
}

test_every_form_keeps_line_numbers_past_a_shebang() {
  { echo '#!/usr/bin/env reeve' && sample && echo 'error("坏了")'; } | save_in_every_form
  for file in *.lua; do expect_refusal "^$file:6: 坏了" "$file"; done
}

test_an_empty_file_is_a_script_in_every_form() {
  save_in_every_form </dev/null
  for file in *.lua; do expect_output '' "$file"; done
}

test_paths_may_be_chinese_and_have_spaces() {
  mkdir -p '我的 模组/lib/工具 箱'
  echo 'return "鱼"' | to gbk >'我的 模组/lib/工具 箱/名字.lua'
  echo 'print((require("工具 箱.名字")))' >'我的 模组/钓 鱼.lua'
  expect_output '鱼' '我的 模组'
}

test_gbk_file_names_read_as_their_characters() {
  local mod
  mod=$(to gbk <<<'模组')
  mkdir -p "$mod/lib"
  echo 'return "鱼"' >"$mod/lib/$(to gbk <<<'名字乗').lua"
  echo 'return "币"' >"$mod/lib/$(to gbk <<<'钱').lua"
  echo 'print(require("名字乗") .. require("钱"))' >"$mod/main.lua"
  expect_output '鱼币' "$mod"
  echo 'error("no")' >"$mod/$(to gbk <<<'钓鱼').lua"
  expect_refusal '^模组/钓鱼.lua:1: no' "$mod"
}

test_a_name_in_no_known_encoding_is_escaped() {
  mkdir mod
  echo 'error("no")' >mod/$'caf\xe9.lua'
  expect_refusal '^mod/caf%E9.lua:1: no' mod
  expect_refusal '^gone%FF: cannot open the mod' $'gone\xff'
}

test_the_case_of_lua_lib_and_test_does_not_matter() {
  mkdir -p mod/Lib
  echo 'print("module") return 7' >mod/Lib/Bait.LUA
  echo 'print("main") print((require("Bait")))' >mod/MAIN.Lua
  echo 'print("test")' >mod/MAIN_TEST.LUA
  expect_output $'main\nmodule\n7' mod
}

test_backups_and_hidden_files_are_ignored() {
  mkdir -p mod/.git mod/__MACOSX
  echo 'print("loaded")' >mod/x.lua
  ln -s someone@host.1234 'mod/.#x.lua'
  ln -s nowhere mod/notes
  for name in '#x.lua#' x.lua~ x.lua.bak x.lua.orig .x.lua.swp ._x.lua '~$x.lua' .git/x.lua \
    __MACOSX/x.lua; do
    echo 'not Lua' >"mod/$name"
  done
  expect_output loaded mod
}

test_other_legacy_encodings_need_their_name() {
  local encoding text
  while read -r encoding text; do
    printf '\nprint("%s\\n" .. 1)\n' "$text" | to "$encoding" >x.lua
    expect_refusal '^x.lua:2: .*--encoding' x.lua
    expect_output "$text"$'\n1' x.lua --encoding "$encoding"
  done <<'SAMPLES'
windows-1252 Größe
windows-1252 déjeuner
windows-1252 café
windows-1252 don’t
windows-1252 AÇÃO
windows-1251 Привет
big5 在水邊釣魚成功了
shift_jis 釣りに成功した
SAMPLES
}

test_gbk_that_is_valid_utf8_by_accident_is_not_guessed() {
  printf '\nprint("女", "钱")\n' | to gbk >x.lua
  expect_refusal '^x.lua:2: .*both as UTF-8 and as GBK.*--encoding' x.lua
  expect_output $'女\t钱' x.lua --encoding gbk
  expect_output $'Ů\tǮ' x.lua --encoding UTF-8
}

test_a_named_encoding_leaves_clear_utf8_and_marked_files_alone() {
  mkdir mod
  echo 'print("café", "钓鱼")' >mod/1.lua
  echo 'print("café")' >mod/2.lua
  echo 'print("Ů")' | with_bom >mod/3.lua
  echo 'print("乗")' | to gbk >mod/4.lua
  expect_output $'café\t钓鱼\ncafé\nŮ\n乗' mod --encoding gb2312
}

test_check_and_test_take_an_encoding() {
  write_script x <<<'reeve.test("Größe", function() assert(#"ö" == 2) end)'
  mkdir mod && to windows-1252 <x >mod/size_test.lua
  echo '-- Größe' | to windows-1252 >mod/size.lua
  expect_exit 0 reeve check mod --encoding windows-1252
  expect_exit 0 reeve test mod --encoding windows-1252
  expect_match stdout '^ok .*Größe$'
}

test_utf16_without_a_mark_needs_its_name() {
  for encoding in utf-16le utf-16be; do
    sample | to $encoding >x.lua
    expect_refusal "^x.lua:1: .*UTF-16 without a byte order mark.*--encoding $encoding" x.lua
    expect_output "$SAMPLE_OUTPUT" x.lua --encoding $encoding
  done
}

test_what_is_not_text_is_refused_with_its_cause() {
  printf 'print(1)\n\0\0\0\0' >x.lua
  expect_refusal '^x.lua:2: a NUL byte' x.lua
  printf '\x1bLuaT\0\x19\x93' >x.lua
  expect_refusal '^x.lua:1: .*bytecode' x.lua
  printf '\x1bLJ\x02' >x.lua
  expect_refusal '^x.lua:1: .*bytecode' x.lua
  printf '\x1b[32mprint(1)' >x.lua
  expect_refusal '^x.lua:1: .*escape code' x.lua
}

test_an_invalid_byte_is_located() {
  { sample && printf -- '-- \xe9\n'; } >x.lua
  expect_refusal '^x.lua:5: the byte 0xE9 is not valid in UTF-8.*--encoding' x.lua
  { sample | with_crlf | to gbk && printf -- '-- \xff\n'; } >x.lua
  expect_refusal '^x.lua:5: the byte 0xFF is not valid in GB18030.*--encoding' x.lua
  { sample | with_bom | to utf-16le && printf 'x'; } >x.lua
  expect_refusal '^x.lua:5: .*not valid in UTF-16LE.*byte order mark' x.lua
  sample | to gbk >x.lua
  expect_refusal '^x.lua:1: .*not valid in utf-8, which --encoding names' x.lua --encoding utf-8
}

test_a_file_that_mixes_utf8_and_gbk_is_refused() {
  { echo '-- 钓鱼成功' && sample | to gbk; } >x.lua
  expect_refusal '^x.lua:2: .*not valid in UTF-8' x.lua
}

test_an_unknown_encoding_is_wrong_usage() {
  touch x.lua
  for name in klingon '' gbk//IGNORE; do
    expect_exit 2 reeve check x.lua --encoding "$name"
    expect_match stderr "--encoding needs .*not \"$name\""
  done
}

test_sizes_are_refused_before_anything_is_read() {
  mkdir mod
  printf '\xff' >mod/a.lua
  truncate -s $((16 * 1024 * 1024 + 1)) mod/big.lua
  expect_refusal '^mod/big.lua: .*limit of 16 MiB' mod
  truncate -s 16M mod/big.lua mod/big{1..7}.lua
  expect_refusal '^mod/big7.lua: .*limit of 128 MiB' mod
}

test_the_number_of_scripts_is_limited() {
  mkdir mod
  seq -f 'mod/%05g.lua' 10000 | xargs touch
  expect_exit 0 reeve check mod
  touch mod/10001.lua
  expect_refusal '^mod/10001.lua: .*limit of 10000 scripts' mod
}

test_links_that_fan_out_meet_the_limit_on_entries() {
  mkdir level{0..12}
  touch level12/{1..500}.png
  for level in {0..11}; do
    for name in a b c d; do ln -s "../level$((level + 1))" "level$level/$name"; done
  done
  expect_refusal '^level0: .*limit of 100000 files and folders' level0
}

test_nesting_is_limited() {
  local deep
  deep=mod$(printf '/d%.0s' {1..16})
  write_script "$deep/x.lua" <<<'print("deep")'
  expect_output deep mod
  mkdir "$deep/d"
  expect_refusal "^$deep/d: .*limit of 16 deep" mod
}

test_links_are_followed_but_not_in_circles() {
  write_script elsewhere/x.lua <<<'print("linked")'
  mkdir mod && ln -s ../elsewhere mod/linked
  expect_output linked mod
  ln -s ../mod elsewhere/back
  expect_refusal '^mod/linked/back: a link leads back' mod
}

test_the_first_unreadable_script_by_name_is_reported() {
  mkdir mod
  ln -s c.lua mod/c.lua
  mkfifo mod/b.lua mod/a.pipe
  ln -s nowhere mod/a.lua
  expect_refusal '^mod/a.lua: cannot read the script: No such file' mod
  rm mod/a.lua
  expect_refusal '^mod/b.lua: .*no regular file' mod
  expect_refusal '^mod/b.lua: a mod is a folder or a .lua file' mod/b.lua
  rm mod/b.lua
  expect_refusal '^mod/c.lua: cannot read the script' mod
}

run_tests
