// What the library keeps, and does not keep, from one ruleset to the next.
#include "live.h"

static void a_failed_load_leaves_the_library_alone(void **state) {
  Live *live = *state;
  live_open(live, "reeve.every(1, function() print(('a'):upper(), math.floor(1.5)) end)");
  assert_int_equal(live_reload(live, "string.upper = string.len math.floor = math.ceil error()"),
                   REEVE_SCRIPT_ERROR);
  live_advance(live, 1);
  assert_contains(live->log, "A\t1\n");
}

static void a_new_ruleset_has_a_fresh_library(void **state) {
  Live *live = *state;
  live_open(live, "string.extra = 1 table.extra = 2");
  live_swap(live, "reeve.every(1, function() print(('a').extra, table.extra) end)");
  assert_contains(live->log, "nil\tnil\n");
}

static void tables_keep_their_order_as_keys_through_a_migration(void **state) {
  Live *live = *state;
  live_open(live, "reeve.on('start', function() for i = 1, 12 do world.storage[{}] = i end end)");
  live_advance(live, 1);
  live_swap(live, "reeve.migration({ name = 'm', world = function() end })"
                  "reeve.every(1, function()"
                  "  local seen = {}"
                  "  for _, i in pairs(world.storage) do seen[#seen + 1] = i end"
                  "  print(table.concat(seen, ' '))"
                  "end)");
  assert_contains(live->log, "1 2 3 4 5 6 7 8 9 10 11 12");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_failed_load_leaves_the_library_alone),
      LIVE_TEST(a_new_ruleset_has_a_fresh_library),
      LIVE_TEST(tables_keep_their_order_as_keys_through_a_migration),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
