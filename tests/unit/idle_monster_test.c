// Most of a large world's monsters have nobody in sight, so their decisions must cost little.
#include "live.h"

#include <stdint.h>

static void monsters_with_nobody_in_sight_allocate_nothing(void **state) {
  Live *live = *state;
  live_open(live, "reeve.on('start', function() world:spawn('player', { x = -50 }) "
                  "  for x = 1, 100 do world:spawn('monster', { x = x }) end end)");
  live_advance(live, 80);
  size_t requests = live->ledger.requests;
  live_advance(live, 80);
  assert_int_equal(live->ledger.requests, requests);
}

int main(void) {
  const struct CMUnitTest tests[] = {LIVE_TEST(monsters_with_nobody_in_sight_allocate_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
