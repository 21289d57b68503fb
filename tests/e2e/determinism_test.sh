#!/bin/bash
# Separate processes, whose addresses and hash seeds differ, print the same.
source "$(dirname "$0")/assertions.sh"

# expect_same_output EXIT_CODE  Runs mod/ several times, and leaves the output in `stdout`.
expect_same_output() {
  expect_exit "$1" reeve run mod --ticks 5 --quiet
  [[ -s stdout ]] || fail "nothing was printed"
  mv stdout first
  for zone in UTC Asia/Shanghai America/Lima; do
    TZ=$zone expect_exit "$1" reeve run mod --ticks 5 --quiet
    cmp first stdout || fail "two runs differ"
  done
}

test_traversals_are_the_same() {
  write_script mod/a.lua <<'LUA'
local map = {}
for i = 1, 100 do map["key" .. i], map[{}], map[function() return i end] = i, -i, i / 2 end
for key, value in pairs(map) do print(key, value) end
for key, value in next, map do print(key, value) end
LUA
  expect_same_output 0
}

test_sorting_with_ties_is_the_same() {
  write_script mod/a.lua <<'LUA'
local list = {}
for i = 1, 1000 do list[i] = i end
table.sort(list, function(a, b) return a % 3 < b % 3 end)
print(table.concat(list, " "))
LUA
  expect_same_output 0
}

test_chance_time_and_addresses_are_the_same() {
  write_script mod/a.lua <<'LUA'
reeve.every(1, function()
  print(math.random(), math.random(1e9), os.time(), os.clock(), os.date("%c %z"))
  print({}, print, ("%p %s"):format({}, reeve), collectgarbage("count"))
end)
LUA
  expect_same_output 0
}

test_a_runaway_stops_at_the_same_step() {
  write_script mod/a.lua <<'LUA'
local steps, map = 0, {}
reeve.every(1, function()
  while true do
    steps = steps + 1
    map["key" .. steps % 50] = ("x"):rep(steps):gsub("x", "y") .. steps
    for key in pairs(map) do map[key] = steps % 7 > 0 or nil end
  end
end)
reeve.every(5, function() print(steps) end)
LUA
  expect_same_output 3
}

test_a_query_and_randomseed_leave_the_stream_alone() {
  write_script plain/a.lua <<<'reeve.on("start", function() print(math.random(1e9)) end)'
  write_script asking/a.lua <<'LUA'
reeve.query({ name = "roll", fallback = function() return math.random() end })
reeve.on("start", function()
  assert(reeve.world:spawn("monster"):ask("roll"))
  math.randomseed(7)
  print(math.random(1e9))
end)
LUA
  expect_exit 0 reeve run asking --ticks 1 --quiet
  expect_equal "$(cat stdout)" "$(reeve run plain --ticks 1 --quiet)"
}

run_tests
