// A saved world goes on exactly as one that was never closed.
#include "live.h"

#include <string.h>

// Players, monsters, a village, timers, a faulting behaviour, and data with sharing and cycles.
#define TOWN                                                                                       \
  "require('reeve.demo_rules') "                                                                   \
  "reeve.kind({ name = 'resident', dweller = 'villager' }) reeve.event({ name = 'bell' }) "        \
  "reeve.behavior({ name = 'trip', insert = { into = 'player' }, update = function(actor) "        \
  "  actor:state().trips = (actor:state().trips or 0) + 1 error('tripped') end }) "                \
  "reeve.on('bell', function(e) world:after(37, 'bell', { data = { e.data[1] + 1 } }) end) "       \
  "reeve.on('start', function() "                                                                  \
  "  local shared = { 1.5, [-2] = 'x' } shared.self = shared world.storage.shared = shared "       \
  "  world:fill(-9, 0, -9, -5, 0, -9, 'bed') world:set_block(-9, 0, -5, 'loom') "                  \
  "  world:fill(2, 0, -4, 2, 2, 4, 'stone') world:after(5, 'bell', { data = { 0 } }) "             \
  "  for i = 1, 4 do world:spawn('player', { x = -i, afk = true, memory = { shared = shared } }) " \
  "    shared[world:spawn('resident', { x = -7, z = -7 })] = i end end) "                          \
  "reeve.every(25, function() "                                                                    \
  "  world:spawn('monster', { x = math.random(3, 9), z = math.random(-9, 9), hp = 12 }) "          \
  "  for _, village in ipairs(world:villages()) do village.storage.seen = world:now() end end) "

static uint64_t hash_of(const Live *live) {
  uint64_t hash;
  assert_int_equal(reeve_hash(live->world, &hash), REEVE_OK);
  return hash;
}

static void reopen(Live *live, const char *script) {
  const void *bytes;
  size_t size;
  assert_int_equal(reeve_save(live->world, &bytes, &size), REEVE_OK);
  void *copy = test_malloc(size);
  memcpy(copy, bytes, size);
  live_close(live);
  live_open(live, script);
  if (reeve_restore(live->world, copy, size) != REEVE_OK)
    fail_msg("%s", reeve_error(live->world));
  test_free(copy);
}

static void a_world_that_is_reopened_often_has_the_hashes_of_one_that_is_not(void **state) {
  enum { LEGS = 40, TICKS = 17 };
  Live *live = *state;
  uint64_t straight[LEGS];
  live_open(live, TOWN);
  for (int leg = 0; leg < LEGS; leg++) {
    live_advance(live, TICKS);
    straight[leg] = hash_of(live);
    assert_true(leg == 0 || straight[leg] != straight[leg - 1]);
  }
  assert_int_not_equal(reeve_village_at(live->world, 0).id, 0);
  live_close(live);

  live_open(live, TOWN);
  for (int leg = 0; leg < LEGS; leg++) {
    live_advance(live, TICKS);
    assert_int_equal(hash_of(live), straight[leg]);
    reopen(live, TOWN);
    assert_int_equal(hash_of(live), straight[leg]);
  }
}

static void a_traveller_brings_its_attributes_memory_and_cooldowns(void **state) {
  Live *live = *state;
  live_open(live, "reeve.on('start', function() "
                  "  local friend, hero = world:spawn('player'), world:spawn('player', { hp = 7 }) "
                  "  hero.memory = { me = hero, friend = friend } hero:cooldown('gate', 50) end)");
  live_advance(live, 11);
  const void *bytes;
  size_t size;
  reeve_actor hero = reeve_find_by_number(live->world, 2);
  assert_int_equal(reeve_hand_over(live->world, hero, &bytes, &size), REEVE_OK);
  assert_false(reeve_is_valid(live->world, hero));

  Live *other = test_calloc(1, sizeof *other);
  live_open(other, "reeve.on('spawn', function(e) local hero = e.actor "
                   "  print(hero, e.reason, hero.x, hero.hp, hero:cooldown('gate'), "
                   "        hero.memory.me == hero, hero.memory.friend:is_valid()) end)");
  assert_int_equal(reeve_take_over(other->world, bytes, size, 3, 0, 0, NULL), REEVE_OK);
  live_advance(other, 1);
  assert_string_equal(other->log, "player#1\thanded over\t3\t7\t39\ttrue\tfalse\n");
  live_close(other);
  test_free(other);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_world_that_is_reopened_often_has_the_hashes_of_one_that_is_not),
      LIVE_TEST(a_traveller_brings_its_attributes_memory_and_cooldowns),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
