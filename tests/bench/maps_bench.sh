#!/bin/bash
# Times inputs and hand-overs through NATS, beside the same work through a pipe. Both sides keep a
# store, and answer only once it has committed. The time is the wall clock's.
source "$(dirname "$0")/../e2e/assertions.sh"
source "$(dirname "$0")/../system/nats.sh"

CALLS=100000
TRAVELLERS=20000
ROUNDS=3

set -e
scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill -KILL 2>/dev/null || true; wait 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

write_script mod.lua <<'LUA'
reeve.event({ name = "muster" })
reeve.on("muster", function(e)
  for id = 1, e.value do
    reeve.world:spawn("player", { x = id, memory = { name = "traveller " .. id, bag = { 1, 2, 3 } } })
  end
end)
reeve.event({ name = "march" })
reeve.on("march", function()
  for _, actor in ipairs(reeve.world:actors()) do
    actor:send_to("there")
  end
end)
LUA

SPAWN='{"call":"spawn","kind":"player"}'
CALL='{"call":"set_attr","actor":1,"attr":"hp","value":50}'
MUSTER="{\"call\":\"emit\",\"event\":\"muster\",\"value\":$TRAVELLERS}"

# timed NAME COMMAND...  Adds the microseconds to NAME.times.
timed() {
  local start=${EPOCHREALTIME/[.,]/}
  "${@:2}"
  echo $((${EPOCHREALTIME/[.,]/} - start)) >>"$1.times"
}

piped() { reeve run mod.lua --store "$1" --input - --lockstep --json --budget 0 >piped.out; }

# write_messages CALLS_A_MESSAGE  They are then sent without waiting for replies.
write_messages() {
  local body
  body=$(yes "$CALL" | head -n "$1")
  awk -v body="$body" -v count=$((CALLS / $1)) \
    'BEGIN { while (count-- > 0) printf "PUB reeve.map.here.in _INBOX.bench %d\r\n%s\r\n", length(body), body }'
}

send_messages() (
  connect
  printf 'SUB _INBOX.bench 1\r\n' >&7
  cat "$1" >&7 &
  expect_equal "$(grep -c -m $CALLS '"type":"reply"' <&7)" $CALLS
)

hand_over_by_pipes() {
  seq -f '{"call":"hand_over","actor":%g}' $TRAVELLERS | piped from.db
  sed -n 's/.*"call":"hand_over",/{"call":"take_over",/p' piped.out >arrivals
  piped to.db <arrivals
  expect_count piped.out '"type":"reply"' $TRAVELLERS
}

hand_over_by_nats() {
  ask here '{"call":"emit","event":"march"}' '{"call":"advance"}'
  await_empty_outbox here
}

write_messages 1 >single
write_messages 100 >batched
{ echo "$SPAWN" && yes "$CALL" | head -n $CALLS; } >lines

for ((round = 0; round < ROUNDS; round++)); do
  rm -rf jetstream ./*.db
  start_server
  start_map here mod.lua --budget 0
  start_map there mod.lua
  ask here "$MUSTER" '{"call":"advance","ticks":3}'
  printf '%s\n' "$MUSTER" '{"call":"advance","ticks":3}' | piped from.db

  timed pipe piped calls.db <lines
  expect_count piped.out '"type":"reply"' $((CALLS + 1))
  timed single send_messages single
  timed batched send_messages batched
  timed pipes hand_over_by_pipes
  timed travel hand_over_by_nats
  await_answer there "{\"call\":\"get\",\"actor\":$TRAVELLERS}" '.kind == "player"'
  stop_map here
  stop_map there
  kill_server
done

median() { sort -n "$1.times" | sed -n "$((ROUNDS / 2 + 1))p"; }

# row TITLE COUNT NAME BASELINE
row() {
  awk -v title="$1" -v count="$2" -v time="$(median "$3")" -v base="$(median "$4")" \
    'BEGIN { printf "  %-42s  %8.0f  %16.2f\n", title, count / time * 1e6, base / time }'
}

printf 'Maps on NATS\n  %-42s  %8s  %16s\n' work 'a second' 'against a pipe'
row 'inputs through a pipe' $CALLS pipe pipe
row 'inputs through NATS, one to a message' $CALLS single pipe
row 'inputs through NATS, 100 to a message' $CALLS batched pipe
row 'hand-overs through two pipes' $TRAVELLERS pipes pipes
row 'hand-overs through NATS, to the receipt' $TRAVELLERS travel pipes
