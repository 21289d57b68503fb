// What a world keeps after many actors have done something at once.
#include "live.h"

enum { CROWD = 5000, SETTLING_TICKS = 130 };

static const char nodders[] =
    "reeve.intent({ name = 'nod' }) "
    "reeve.behavior({ name = 'nod', needs = 'nod', update = function(actor) "
    "  actor:take('nod') actor:act('nod', { ticks = 2 }) return reeve.SUCCESS end }) "
    "reeve.selector({ name = 'nodder', slots = { 'nod' } }) "
    "reeve.kind({ name = 'nodder', selector = 'nodder' })";

static void open_with_crowd(Live *live) {
  live_open(live, nodders);
  for (uint64_t host_id = 1; host_id <= CROWD; host_id++)
    assert_ok(reeve_set_host_id(live->world, live_spawn(live, "nodder"), host_id));
}

static void have_all_nod(Live *live) {
  for (uint64_t host_id = 1; host_id <= CROWD; host_id++)
    assert_ok(
        reeve_intend(live->world, reeve_find_by_host_id(live->world, host_id), "nod", NULL, 0));
  live_advance(live, 4);
}

static void the_room_of_a_burst_is_given_back(void **state) {
  Live *live = *state;
  live_open(live, nodders);
  size_t empty = live->ledger.live_bytes;
  live_close(live);
  open_with_crowd(live);
  have_all_nod(live);
  assert_true(live->ledger.live_bytes - empty > (size_t)CROWD * 1000);
  live_advance(live, SETTLING_TICKS);
  assert_true(live->ledger.live_bytes - empty < (size_t)CROWD * 450);
}

static void room_that_is_needed_again_and_again_is_kept(void **state) {
  Live *live = *state;
  open_with_crowd(live);
  for (int burst = 0; burst < 8; burst++) {
    have_all_nod(live);
    size_t in_use = live->ledger.live_bytes;
    live_advance(live, 21);
    assert_true(live->ledger.live_bytes > in_use - (size_t)CROWD * 20);
  }
}

static void host_ids_are_found_after_a_third_of_them_have_gone(void **state) {
  Live *live = *state;
  open_with_crowd(live);
  for (uint64_t host_id = 3; host_id <= CROWD; host_id += 3)
    assert_ok(reeve_despawn(live->world, reeve_find_by_host_id(live->world, host_id)));
  for (uint64_t host_id = 1; host_id <= CROWD; host_id++)
    assert_int_equal(reeve_actor_number(reeve_find_by_host_id(live->world, host_id)),
                     host_id % 3 ? host_id : 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(the_room_of_a_burst_is_given_back),
      LIVE_TEST(room_that_is_needed_again_and_again_is_kept),
      LIVE_TEST(host_ids_are_found_after_a_third_of_them_have_gone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
