// The stock village policies under a host that refuses their spawns.
#include "live.h"

#define VILLAGE                                                                                    \
  "reeve.village_rules({ raid_ticks = 1000, trader_interval = 100, beds_per_cat = 1 }) "           \
  "reeve.kind({ name = 'parent', dweller = 'villager', attrs = { food = 12 } }) "                  \
  "reeve.on('start', function() "                                                                  \
  "  world:fill(0, 0, 2, 3, 0, 2, 'bed') world:set_block(0, 0, -2, 'bell') end) "

static bool refuse(void *user, const char *kind, double x, double y, double z, uint64_t *host_id) {
  (void)user, (void)kind, (void)x, (void)y, (void)z;
  *host_id = 0;
  return false;
}

static reeve_actor open_with_parents(Live *live, const char *script) {
  reeve_world_def def = live_def(live);
  def.approve_spawn = refuse;
  live_open_with(live, &def, script);
  live_spawn(live, "parent");
  return live_spawn(live, "parent");
}

static void a_refused_child_costs_no_food(void **state) {
  Live *live = *state;
  reeve_actor parent = open_with_parents(live, VILLAGE);
  live_advance(live, 1500);
  assert_true(reeve_village_at(live->world, 0).id);
  assert_true(live_attr(live, parent, "food") == 12);
  assert_string_equal(live->log, "");
}

static void a_raid_whose_raiders_are_refused_runs_out(void **state) {
  Live *live = *state;
  open_with_parents(live, VILLAGE "local raids = require('reeve.village.raids') "
                                  "reeve.on('poi_claimed', function(e) "
                                  "  raids.start(e.village) end) "
                                  "reeve.on('stock_raid_ended', function(e) "
                                  "  print(e.label, e.value) end)");
  live_advance(live, 1500);
  assert_int_equal(live_count_logged(live, "timed out\t0"), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_refused_child_costs_no_food),
      LIVE_TEST(a_raid_whose_raiders_are_refused_runs_out),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
