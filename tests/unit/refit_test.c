// What a reload does to the state when declarations change.
#include "live.h"

#define SHEEP(attrs) "reeve.kind({ name = 'sheep', attrs = { " attrs " } }) "

static void a_new_attribute_takes_its_default_and_a_kept_one_is_clamped_again(void **state) {
  Live *live = *state;
  live_open(live, SHEEP("wool = 1, age = 7"));
  reeve_actor sheep = live_spawn(live, "sheep");
  assert_int_equal(reeve_set_attr(live->world, sheep, "wool", 50), REEVE_OK);
  live_swap(live, SHEEP("wool = { default = 2, max = 30 }, age = 0, black = true"));
  assert_true(live_attr(live, sheep, "wool") == 30);
  assert_true(live_attr(live, sheep, "age") == 7);
  assert_true(live_attr(live, sheep, "black") == 1);
  assert_true(live_attr(live, live_spawn(live, "sheep"), "wool") == 2);
}

static void a_removed_attribute_is_dropped_and_reported(void **state) {
  Live *live = *state;
  live_open(live, SHEEP("age = 7, wool = 1"));
  reeve_actor sheep = live_spawn(live, "sheep");
  live_swap(live, SHEEP("wool = 0"));
  assert_string_equal(reeve_last_reload(live->world)->notes[0],
                      "dropped attribute \"age\" from 1 of kind \"sheep\"");
  assert_true(live_attr(live, sheep, "wool") == 1);
  live_swap(live, SHEEP("age = 3, wool = 0"));
  assert_true(live_attr(live, sheep, "age") == 3);
}

#define FARM(sheep, goat, hen)                                                                     \
  SHEEP(sheep)                                                                                     \
  "reeve.kind({ name = 'goat', attrs = { " goat " } }) "                                           \
  "reeve.kind({ name = 'hen', attrs = { " hen " } }) "                                             \
  "reeve.kind({ name = 'dog', attrs = { age = 0 } }) "

// The kinds take turns, with a free slot among them. Returns whether the reload was refused.
static bool refit_a_farm(Live *live, size_t failing_allocation) {
  enum { PENS = 3 };
  reeve_actor sheep[PENS], goats[PENS], hens[PENS], dogs[PENS];
  live_open(live, FARM("wool = 0", "horns = 2", ""));
  reeve_actor strayed = live_spawn(live, "sheep");
  for (int i = 0; i < PENS; i++) {
    assert_ok(reeve_set_attr(live->world, sheep[i] = live_spawn(live, "sheep"), "wool", 10 + i));
    assert_ok(reeve_set_attr(live->world, goats[i] = live_spawn(live, "goat"), "horns", i));
    assert_ok(reeve_set_attr(live->world, dogs[i] = live_spawn(live, "dog"), "age", i));
    hens[i] = live_spawn(live, "hen");
  }
  assert_ok(reeve_despawn(live->world, strayed));
  live_advance(live, 1);

  assert_ok(live_reload(live, FARM("age = 5, wool = { default = 0, max = 11 }", "", "eggs = 6")));
  ledger_fail_in(&live->ledger, failing_allocation);
  (void)reeve_tick(live->world);
  ledger_stop_failing(&live->ledger);
  bool refused = reeve_last_reload(live->world)->stage == REEVE_RELOAD_REFUSED;
  for (int i = 0; i < PENS; i++) {
    assert_true(live_attr(live, dogs[i], "age") == i);
    assert_true(live_attr(live, sheep[i], "wool") == (!refused && i > 1 ? 11 : 10 + i));
    if (refused)
      assert_true(live_attr(live, goats[i], "horns") == i);
    else
      assert_true(live_attr(live, sheep[i], "age") == 5 && live_attr(live, hens[i], "eggs") == 6);
  }
  live_close(live);
  return refused;
}

static void all_kinds_get_their_new_attributes_or_short_of_memory_none(void **state) {
  size_t failing_allocation = 1;
  while (refit_a_farm(*state, failing_allocation))
    failing_allocation++;
  assert_true(failing_allocation > 6); // Each sheep and each hen needs one.
}

static void retyping_an_attribute_refuses_the_reload(void **state) {
  Live *live = *state;
  live_open(live, SHEEP("wool = 1"));
  live_spawn(live, "sheep");
  assert_int_equal(live_reload(live, "\n" SHEEP("wool = true")), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "mod/main.lua:2: kind \"sheep\": attribute \"wool\" "
                                            "cannot change from a number to a boolean");
}

static void a_kind_can_be_removed_only_once_it_is_out_of_use(void **state) {
  Live *live = *state;
  live_open(live, SHEEP(""));
  reeve_actor sheep = live_spawn(live, "sheep");
  assert_int_equal(live_reload(live, ""), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "mod/main.lua:1: kind \"sheep\" is in use");
  assert_int_equal(reeve_despawn(live->world, sheep), REEVE_OK);
  live_advance(live, 1);
  live_swap(live, "");
  live_swap(live, SHEEP("wool = 4"));
  assert_true(live_attr(live, live_spawn(live, "sheep"), "wool") == 4);
}

static void a_spawn_while_the_reload_waits_can_still_refuse_it(void **state) {
  Live *live = *state;
  live_open(live, SHEEP(""));
  assert_int_equal(live_reload(live, ""), REEVE_OK);
  reeve_actor sheep = live_spawn(live, "sheep");
  live_advance(live, 1);
  assert_int_equal(reeve_last_reload(live->world)->stage, REEVE_RELOAD_REFUSED);
  assert_contains(live->log, "kind \"sheep\" is in use");
  assert_true(reeve_is_valid(live->world, sheep));
}

static void a_block_can_be_removed_only_once_it_is_off_the_map(void **state) {
  Live *live = *state;
  live_open(live, "reeve.block({ name = 'fence' })");
  reeve_cell cell = {-40, 2, 9};
  assert_int_equal(reeve_set_block(live->world, cell, "fence"), REEVE_OK);
  assert_int_equal(live_reload(live, ""), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "block \"fence\" is in use");
  assert_int_equal(reeve_set_block(live->world, cell, "air"), REEVE_OK);
  live_swap(live, "");
}

static void a_changed_block_changes_where_actors_can_step(void **state) {
#define FENCE(solid)                                                                               \
  "reeve.block({ name = 'fence', solid = " solid " }) "                                            \
  "reeve.every(1, function() print(world:step_from(0, 0, 0, 2)) end)"
  Live *live = *state;
  live_open(live, FENCE("true"));
  assert_int_equal(reeve_fill(live->world, (reeve_cell){1, 0, 0}, (reeve_cell){1, 2, 0}, "fence"),
                   REEVE_OK);
  live_advance(live, 1);
  assert_string_equal(live->log, "nil\n");
  live_swap(live, FENCE("false"));
  assert_contains(live->log, "\n1\t0\t0\n");
}

static void removed_intents_are_dropped_with_an_event_and_reported(void **state) {
  Live *live = *state;
  live_open(live, SHEEP("") "reeve.intent({ name = 'graze', lifetime = 50 })");
  reeve_actor sheep = live_spawn(live, "sheep");
  assert_int_equal(reeve_intend(live->world, sheep, "graze", NULL, 0), REEVE_OK);
  live_swap(live, SHEEP(""));
  assert_string_equal(live_event(live, "intent_dropped")->reason, "removed");
  assert_contains(live->log, "dropped 1 queued of intent \"graze\"");
}

static void timers_of_a_removed_event_are_dropped_and_the_others_kept(void **state) {
#define KEPT "reeve.event({ name = 'kept' }) reeve.on('kept', function() print('rang') end) "
  Live *live = *state;
  live_open(live, KEPT "reeve.event({ name = 'gone' }) reeve.on('start', function() "
                       "world:after(3, 'gone') world:after(3, 'gone') world:after(3, 'kept') end)");
  live_advance(live, 1);
  live_swap(live, KEPT);
  live_advance(live, 2);
  assert_contains(live->log, "dropped 2 timers of event \"gone\"\nrang\n");
  assert_null(live_event(live, "gone"));
}

#define NAP(insert)                                                                                \
  "reeve.behavior({ name = 'nap', " insert                                                         \
  "  exit = function(actor, why) print('exit', why, actor:state().naps) end, "                     \
  "  update = function(actor) "                                                                    \
  "    actor:state().naps = (actor:state().naps or 0) + 1 print('nap', actor:state().naps) "       \
  "    actor:act('nap', { ticks = 100 }) return reeve.RUNNING end })"
#define IN_PLAYER "insert = { into = 'player' }, "

static void a_removed_behavior_exits_once_and_loses_its_action_and_state(void **state) {
  Live *live = *state;
  live_open(live, NAP(IN_PLAYER));
  live_spawn(live, "player");
  live_advance(live, 2);
  live_swap(live, "");
  assert_string_equal(live_event(live, "action_cancelled")->reason, "removed");
  assert_contains(live->log, "exit\tremoved\t1\n");
  assert_contains(live->log, "dropped the state of behavior \"nap\" for 1 actor\n");
  live_swap(live, NAP(IN_PLAYER));
  assert_int_equal(live_count_logged(live, "nap\t1"), 2);
  assert_int_equal(live_count_logged(live, "exit"), 1);
}

static void a_behavior_that_only_loses_its_slot_exits_and_keeps_its_state(void **state) {
  Live *live = *state;
  live_open(live, NAP(IN_PLAYER));
  live_spawn(live, "player");
  live_advance(live, 1);
  live_swap(live, NAP(""));
  live_swap(live, NAP(IN_PLAYER));
  assert_contains(live->log, "exit\tremoved\t1\n");
  assert_contains(live->log, "nap\t2\n");
}

static void a_behavior_that_moves_to_another_slot_runs_on(void **state) {
  Live *live = *state;
  live_open(live, NAP(IN_PLAYER));
  reeve_actor player = live_spawn(live, "player");
  live_advance(live, 1);
  live_swap(live, NAP("insert = { into = 'player', before = 'dig' }, "));
  const reeve_actor_info *info;
  assert_int_equal(reeve_describe(live->world, player, &info), REEVE_OK);
  assert_string_equal(info->behavior, "nap");
  assert_int_equal(live_count_logged(live, "exit"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_new_attribute_takes_its_default_and_a_kept_one_is_clamped_again),
      LIVE_TEST(a_removed_attribute_is_dropped_and_reported),
      LIVE_TEST(all_kinds_get_their_new_attributes_or_short_of_memory_none),
      LIVE_TEST(retyping_an_attribute_refuses_the_reload),
      LIVE_TEST(a_kind_can_be_removed_only_once_it_is_out_of_use),
      LIVE_TEST(a_spawn_while_the_reload_waits_can_still_refuse_it),
      LIVE_TEST(a_block_can_be_removed_only_once_it_is_off_the_map),
      LIVE_TEST(a_changed_block_changes_where_actors_can_step),
      LIVE_TEST(removed_intents_are_dropped_with_an_event_and_reported),
      LIVE_TEST(timers_of_a_removed_event_are_dropped_and_the_others_kept),
      LIVE_TEST(a_removed_behavior_exits_once_and_loses_its_action_and_state),
      LIVE_TEST(a_behavior_that_only_loses_its_slot_exits_and_keeps_its_state),
      LIVE_TEST(a_behavior_that_moves_to_another_slot_runs_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
