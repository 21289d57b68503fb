// Migrations run once, on a copy of the state that is kept only if all of them succeed.
#include "live.h"

#include "core/hash.h"

#include <stdio.h>
#include <string.h>

#define FLOCK(attrs)                                                                               \
  "reeve.kind({ name = 'sheep', attrs = { " attrs " } }) reeve.event({ name = 'bell' }) "          \
  "reeve.on('bell', function() print('bell') end) "                                                \
  "reeve.on('start', function() "                                                                  \
  "  local shared = { grass = 1 } shared.self = shared world.storage.field = shared "              \
  "  world:spawn('sheep', { memory = { field = shared } }) world:after(5, 'bell') end) "           \
  "reeve.every(1, function() "                                                                     \
  "  local sheep, field = world:actor(1), world.storage.field "                                    \
  "  print('flock', #world:actors(), sheep.x, field.grass, world:block(0, 5, 0), "                 \
  "        sheep.memory.field == field and field.self == field) end) "

#define UNTOUCHED "flock\t1\t0\t1\tair\ttrue\n"

#define UPHEAVAL(ending)                                                                           \
  "reeve.migration({ name = 'upheaval', world = function(w) "                                      \
  "  w.storage.field.grass = 2 w:actor(1):teleport(7, 0, 0) w:spawn('sheep') "                     \
  "  w:set_block(0, 5, 0, 'stone') w:cancel(1) " ending " end }) "

static void a_migration_carries_a_renamed_attribute_over_once(void **state) {
#define RENAMED                                                                                    \
  FLOCK("fleece = 0")                                                                              \
  "reeve.migration({ name = 'fleece', actor = function(sheep, former) "                            \
  "  sheep.fleece = sheep.fleece + former.wool end })"
  Live *live = *state;
  live_open(live, FLOCK("wool = 9"));
  live_advance(live, 1);
  live_swap(live, RENAMED);
  assert_contains(live->log, "ran migration \"fleece\"");
  live_swap(live, FLOCK("fleece = 0"));
  live_swap(live, RENAMED);
  assert_true(live_attr(live, reeve_find_by_number(live->world, 1), "fleece") == 9);
  assert_int_equal(live_count_logged(live, "ran migration"), 1);
}

static void a_new_world_needs_none_of_its_migrations(void **state) {
  Live *live = *state;
  live_open(live, FLOCK("") UPHEAVAL(""));
  live_advance(live, 1);
  live_swap(live, FLOCK("") UPHEAVAL(""));
  assert_int_equal(live_count_logged(live, UNTOUCHED), 2);
}

static void migrations_run_in_order_and_before_other_new_code(void **state) {
  Live *live = *state;
  live_open(live, "");
  live_spawn(live, "player");
  live_swap(live, "reeve.on('reload', function() print('reload') end) "
                  "for _, name in ipairs({ 'b', 'a' }) do reeve.migration({ name = name, "
                  "  world = function(w) print(name) w:spawn('monster') end, "
                  "  actor = function(actor) print(name, actor) end }) end");
  assert_contains(live->log, "b\nb\tplayer#1\na\na\tplayer#1\na\tmonster#2\nreloaded");
  assert_contains(live->log, "ran migration \"a\"\nreload\n");
}

static void all_that_a_migration_changes_is_kept(void **state) {
  Live *live = *state;
  live_open(live, FLOCK(""));
  live_advance(live, 1);
  live_swap(live, FLOCK("") UPHEAVAL(""));
  assert_non_null(live_event(live, "spawn"));
  live_advance(live, 9);
  assert_contains(live->log, "flock\t2\t7\t2\tstone\ttrue\n");
  assert_int_equal(live_count_logged(live, "bell"), 0);
}

static void a_fault_refuses_the_reload_and_undoes_every_change(void **state) {
  Live *live = *state;
  live_open(live, FLOCK("wool = 9"));
  live_advance(live, 1);
  live_expect_refusal_at_swap(live, FLOCK("") UPHEAVAL("\nerror('halfway')"),
                              "mod/main.lua:2: halfway (in migration \"upheaval\"");
  assert_null(live_event(live, "spawn"));
  live_advance(live, 8);
  assert_int_equal(live_count_logged(live, UNTOUCHED), 10);
  assert_int_equal(live_count_logged(live, "bell\n"), 1);
  assert_true(live_attr(live, reeve_find_by_number(live->world, 1), "wool") == 9);
  live_swap(live, FLOCK("") UPHEAVAL(""));
  assert_contains(live->log, "flock\t2\t7\t2\tstone\ttrue\n");
}

static void a_later_fault_undoes_an_earlier_migration_too(void **state) {
  Live *live = *state;
  live_open(live, FLOCK(""));
  live_advance(live, 1);
  live_expect_refusal_at_swap(
      live, FLOCK("") UPHEAVAL("") "reeve.migration({ name = 'bad', actor = error })",
      "in migration \"bad\", actor sheep#1");
  assert_int_equal(live_count_logged(live, UNTOUCHED), 2);
}

// Auto-play and clicks among walls, with deaths, timers and reused slots: every part of the state
// is busy.
#define HUNT                                                                                       \
  "require('reeve.demo_rules') "                                                                   \
  "reeve.on('start', function() "                                                                  \
  "  world:fill(2, 0, -4, 2, 2, 4, 'stone') world:fill(-6, 0, 5, -4, 0, 5, 'ore') "                \
  "  for i = 1, 6 do world:spawn('player', { x = i - 8, afk = i > 1 }) end "                       \
  "  for _ = 1, 1000 do world:spawn('player'):despawn() end end) "                                 \
  "reeve.every(9, function() "                                                                     \
  "  world:spawn('monster', { x = math.random(3, 9), z = math.random(-9, 9), hp = 12 }) "          \
  "  world:actor(1):intend('move', { x = math.random(-9, 9), z = 8, data = { 1 } }) end) "

static uint64_t digest_tick(const Live *live, uint64_t digest) {
  const reeve_event *e;
  for (size_t i = 0; (e = reeve_event_at(live->world, i)); i++) {
    char line[512];
    const reeve_record *r = &e->record;
    int size = snprintf(line, sizeof line, "%s %s %s %d %d %g %g %g", e->name,
                        e->action ? e->action : "", r->label ? r->label : "",
                        (int)reeve_actor_number(r->actor), (int)e->action_id, r->x, r->z, r->value);
    if (strcmp(e->name, "reload") != 0)
      digest = hash_integer(digest ^ hash_bytes(line, (size_t)size));
  }
  const reeve_decision *decision;
  char trace[2048];
  assert_int_equal(reeve_explain(live->world, reeve_find_by_number(live->world, 2), &decision),
                   REEVE_OK);
  reeve_format_decision(decision, REEVE_FORMAT_TRACE, trace, sizeof trace);
  return digest ^ hash_bytes(trace, strlen(trace));
}

// `ending` is the body of a migration that comes every few ticks, or null for no reloads.
static uint64_t digest_hunt(Live *live, const char *ending) {
  uint64_t digest = 0;
  live_open(live, HUNT);
  for (int tick = 1; tick <= 400; tick++) {
    if (ending && tick % 13 == 0) {
      char script[2048];
      (void)snprintf(script, sizeof script,
                     "%s reeve.migration({ name = 'm%d', world = function(w) %s end })", HUNT, tick,
                     ending);
      assert_int_equal(live_reload(live, script), REEVE_OK);
    }
    live_advance(live, 1);
    digest = digest_tick(live, digest);
  }
  live_close(live);
  return digest;
}

static void a_copy_of_a_busy_world_goes_on_exactly_as_the_original(void **state) {
  uint64_t straight = digest_hunt(*state, NULL);
  assert_int_equal(digest_hunt(*state, ""), straight);
  assert_int_equal(live_count_logged(*state, "ran migration"), 30);
  assert_int_not_equal(digest_hunt(*state, "math.random()"), straight);
}

static void refused_migrations_leave_no_trace_in_a_busy_world(void **state) {
  uint64_t straight = digest_hunt(*state, NULL);
  assert_int_equal(digest_hunt(*state, "math.random() w:actor(2):despawn() w:spawn('player') "
                                       "w:actor(3).memory.x = 1 error('no')"),
                   straight);
  assert_int_equal(live_count_logged(*state, "reload refused"), 30);
}

// Returns whether the failure was reached.
static bool swap_with_failure_at(Live *live, size_t allocation) {
  live_open(live, FLOCK("wool = 9"));
  live_advance(live, 1);
  assert_int_equal(live_reload(live, FLOCK("age = 1") UPHEAVAL("")), REEVE_OK);
  ledger_fail_in(&live->ledger, allocation);
  (void)reeve_tick(live->world);
  bool has_failed = ledger_stop_failing(&live->ledger);
  live->log[0] = '\0';
  live_advance(live, 101);
  if (reeve_last_reload(live->world)->stage == REEVE_RELOAD_DONE) {
    assert_contains(live->log, "flock\t2\t7\t2\tstone\ttrue\n");
  } else {
    assert_contains(reeve_last_reload(live->world)->error, "out of memory");
    assert_contains(live->log, UNTOUCHED);
    assert_true(live_attr(live, reeve_find_by_number(live->world, 1), "wool") == 9);
  }
  live_close(live);
  return has_failed;
}

static void a_failed_allocation_anywhere_in_the_swap_leaves_all_or_nothing(void **state) {
  size_t allocation = 1;
  while (swap_with_failure_at(*state, allocation))
    allocation++;
  assert_true(allocation > 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_migration_carries_a_renamed_attribute_over_once),
      LIVE_TEST(a_new_world_needs_none_of_its_migrations),
      LIVE_TEST(migrations_run_in_order_and_before_other_new_code),
      LIVE_TEST(all_that_a_migration_changes_is_kept),
      LIVE_TEST(a_fault_refuses_the_reload_and_undoes_every_change),
      LIVE_TEST(a_later_fault_undoes_an_earlier_migration_too),
      LIVE_TEST(a_copy_of_a_busy_world_goes_on_exactly_as_the_original),
      LIVE_TEST(refused_migrations_leave_no_trace_in_a_busy_world),
      LIVE_TEST(a_failed_allocation_anywhere_in_the_swap_leaves_all_or_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
