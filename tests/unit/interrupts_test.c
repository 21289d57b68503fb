// Decisions in mid-action.
#include "stage.h"

// The slot "work" is in an action that ends in tick 4, and tick 1 has run.
static void start_work(Stage *s, const char *slots) {
  add_worker(s, "work", "x", 3);
  begin(s, slots);
  click(s, "x");
  run_ticks(s, 1);
}

TEST(an_interrupter_above_is_asked_with_no_completed) {
  add_interrupter(s, "quick", "y", REEVE_FAILURE);
  start_work(s, "quick work");
  click(s, "y");
  assert_tick(s, "quick()");
  assert_null(last_decision(s)->completed);
  assert_events(s, "");
}

TEST(an_interrupter_below_is_not_asked) {
  add_interrupter(s, "quick", "y", REEVE_SUCCESS);
  start_work(s, "work quick");
  click(s, "y");
  assert_tick(s, "");
}

TEST(an_interrupter_does_not_interrupt_itself) {
  Puppet *quick = add_interrupter(s, "quick", "y", REEVE_RUNNING);
  quick->acts = "cast";
  quick->ticks = 2;
  begin(s, "quick");
  click(s, "y");
  assert_tick(s, "quick(idle)");
  assert_tick(s, "");
}

TEST(other_input_waits_for_the_actions_end) {
  add_behavior(s, "patient", "y", REEVE_SUCCESS);
  start_work(s, "patient work");
  click(s, "y");
  assert_tick(s, "");
  assert_tick(s, "");
  assert_tick(s, "patient(work) work.exit(interrupted)");
}

TEST(the_old_action_is_cancelled_before_the_new_one_starts) {
  add_interrupter(s, "quick", "y", REEVE_SUCCESS)->acts = "cast";
  start_work(s, "quick work");
  click(s, "y");
  assert_tick(s, "quick() work.exit(interrupted)");
  assert_events(s, "action_cancelled:work(interrupted) action:cast");
}

TEST(success_without_act_leaves_the_action_and_its_behavior_alone) {
  add_interrupter(s, "quick", "y", REEVE_SUCCESS)->takes = "y";
  start_work(s, "quick work");
  click(s, "y");
  assert_tick(s, "quick()");
  assert_events(s, "");
  assert_tick(s, "");
  assert_tick(s, "work(work)");
}

TEST(running_without_act_takes_over_but_leaves_the_action_alone) {
  add_interrupter(s, "quick", "y", REEVE_RUNNING)->takes = "y";
  start_work(s, "quick work");
  click(s, "y");
  assert_tick(s, "quick() work.exit(interrupted)");
  assert_string_equal(hero_info(s)->action, "work");
  assert_tick(s, "quick()");
}

TEST(an_action_that_no_behavior_started_is_open_to_every_interrupter) {
  add_behavior(s, "patient", "", REEVE_SUCCESS);
  add_interrupter(s, "quick", "", REEVE_FAILURE);
  begin(s, "patient quick");
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 5));
  assert_tick(s, "quick()");
}

TEST(rank_is_that_of_the_starter_even_after_its_success) {
  add_interrupter(s, "below", "y", REEVE_SUCCESS);
  add_worker(s, "work", "x", 3)->outcome = REEVE_SUCCESS;
  begin(s, "work below");
  click(s, "x");
  click(s, "y");
  assert_tick(s, "work(idle)");
  assert_tick(s, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(an_interrupter_above_is_asked_with_no_completed),
      STAGED(an_interrupter_below_is_not_asked),
      STAGED(an_interrupter_does_not_interrupt_itself),
      STAGED(other_input_waits_for_the_actions_end),
      STAGED(the_old_action_is_cancelled_before_the_new_one_starts),
      STAGED(success_without_act_leaves_the_action_and_its_behavior_alone),
      STAGED(running_without_act_takes_over_but_leaves_the_action_alone),
      STAGED(an_action_that_no_behavior_started_is_open_to_every_interrupter),
      STAGED(rank_is_that_of_the_starter_even_after_its_success),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
