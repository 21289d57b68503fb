// Controllers, and the second round that follows them.
#include "stage.h"

#include <stdio.h>

static void begin_auto(Stage *s, const char *slots, const char *autos) {
  begin_with(s, (SelectorDecl){.slots = names(s, slots), .autos = names(s, autos)});
}

static void queue_five_x(Stage *s, Call *call) {
  for (int i = 0; i < 5; i++)
    assert_ok(script_intend(s->world, call->actor, "x", NULL, false, NULL));
}

TEST(what_a_controller_queues_is_acted_on_in_round_2) {
  add_behavior(s, "a", "x", REEVE_SUCCESS);
  add_controller(s, "auto", NULL, 1)->queues = "x";
  begin_auto(s, "a", "auto");
  assert_tick(s, "auto(idle) a(idle)");
  assert_int_equal(last_decision(s)->steps[1].round, 2);
}

TEST(no_controller_runs_when_round_1_is_won) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  add_controller(s, "auto", NULL, 1);
  begin_auto(s, "a", "auto");
  assert_tick(s, "a(idle)");
}

TEST(a_list_runs_until_one_queues_something) {
  add_controller(s, "first", NULL, 1);
  add_controller(s, "second", NULL, 1)->queues = "x";
  add_controller(s, "third", NULL, 1);
  begin_auto(s, "", "first second third");
  assert_tick(s, "first(idle) second(idle)");
}

TEST(round_2_needs_a_controller_to_have_run) {
  add_behavior(s, "a", "", REEVE_FAILURE);
  add_controller(s, "auto", "afk", 1);
  begin_auto(s, "a", "auto");
  assert_tick(s, "a(idle)");
  set_attr(s, "afk", 1);
  assert_tick(s, "a(idle) auto(idle) a(idle)");
}

TEST(every_spaces_the_runs_out) {
  add_controller(s, "auto", NULL, 3);
  begin_auto(s, "", "auto");
  for (int i = 0; i < 3; i++) {
    assert_tick(s, "");
    assert_tick(s, "auto(idle)");
    assert_tick(s, "");
  }
}

TEST(every_spreads_actors_over_the_ticks) {
  add_controller(s, "auto", NULL, 2);
  begin_auto(s, "", "auto");
  spawn_at(s, "hero", 0, 0, 0);
  assert_tick(s, "auto(idle)");
  assert_tick(s, "auto(idle)");
}

TEST(a_controller_waits_for_the_action_and_gets_its_name) {
  add_controller(s, "auto", NULL, 1);
  begin_auto(s, "", "auto");
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 2));
  assert_tick(s, "");
  assert_tick(s, "auto(wave)");
  assert_events(s, "action_done:wave idle");
}

TEST(a_win_in_round_2_raises_no_idle) {
  add_behavior(s, "a", "x", REEVE_SUCCESS);
  add_controller(s, "auto", NULL, 1)->queues = "x";
  begin_auto(s, "a", "auto");
  assert_ok(script_finish(s->world, s->hero, "wave"));
  assert_tick(s, "auto(wave) a(wave)");
  assert_events(s, "");
}

TEST(a_controller_that_faults_leaves_it_to_the_next) {
  add_controller(s, "first", NULL, 1)->faults = true;
  add_controller(s, "second", NULL, 1);
  begin_auto(s, "", "first second");
  assert_tick(s, "first(idle) second(idle)");
}

TEST(a_controller_that_despawns_its_actor_ends_the_decision) {
  add_behavior(s, "a", "", REEVE_FAILURE);
  add_controller(s, "first", NULL, 1)->deed = despawn_self;
  add_controller(s, "second", NULL, 1);
  begin_auto(s, "a", "first second");
  assert_tick(s, "a(idle) first(idle)");
}

TEST(the_longest_names_are_traced_whole) {
  char name[REEVE_MAX_NAME + 1];
  snprintf(name, sizeof name, "%0*d", REEVE_MAX_NAME, 7);
  add_intent(s, name, 8, 0);
  Puppet *controller = add_controller(s, "auto", NULL, 1);
  controller->queues = name;
  controller->deed = queue_five_x;
  begin_auto(s, "", "auto");
  run_ticks(s, 1);
  assert_contains(last_decision(s)->steps[0].reason, "07, x, x, x and 2 more");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(what_a_controller_queues_is_acted_on_in_round_2),
      STAGED(no_controller_runs_when_round_1_is_won),
      STAGED(a_list_runs_until_one_queues_something),
      STAGED(round_2_needs_a_controller_to_have_run),
      STAGED(every_spaces_the_runs_out),
      STAGED(every_spreads_actors_over_the_ticks),
      STAGED(a_controller_waits_for_the_action_and_gets_its_name),
      STAGED(a_win_in_round_2_raises_no_idle),
      STAGED(a_controller_that_faults_leaves_it_to_the_next),
      STAGED(a_controller_that_despawns_its_actor_ends_the_decision),
      STAGED(the_longest_names_are_traced_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
