// The scan of the slots: who is asked, who wins, and what happens when nobody does.
#include "stage.h"

#include <stdio.h>

TEST(the_first_success_wins_and_nobody_below_is_asked) {
  add_behavior(s, "a", "", REEVE_FAILURE);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  add_behavior(s, "c", "", REEVE_SUCCESS);
  begin(s, "a b c");
  assert_tick(s, "a(idle) b(idle)");
  assert_string_equal(last_decision(s)->winner, "b");
  assert_null(hero_info(s)->behavior);
}

TEST(running_wins_as_success_does) {
  add_behavior(s, "a", "", REEVE_RUNNING);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  begin(s, "a b");
  assert_tick(s, "a(idle)");
  assert_string_equal(hero_info(s)->behavior, "a");
}

TEST(a_slot_whose_need_is_not_pending_is_not_called) {
  add_behavior(s, "a", "x", REEVE_SUCCESS);
  add_behavior(s, "b", "y", REEVE_SUCCESS);
  begin(s, "a b");
  click(s, "y");
  assert_tick(s, "b(idle)");
}

TEST(any_one_of_several_needs_opens_the_gate) {
  add_behavior(s, "a", "x y", REEVE_SUCCESS);
  begin(s, "a");
  click(s, "z");
  assert_tick(s, "");
  click(s, "y");
  assert_tick(s, "a(idle)");
}

TEST(the_running_behavior_is_asked_without_its_need) {
  add_behavior(s, "a", "x", REEVE_RUNNING)->takes = "x";
  begin(s, "a");
  click(s, "x");
  run_ticks(s, 1);
  assert_false(is_pending(s, "x"));
  assert_tick(s, "a(idle)");
}

TEST(gates_stay_exact_with_over_64_intents) {
  enum { COUNT = 200 };
  char text[STAGE_TEXT];
  char name[32];
  TextWriter slots = text_writer_on(text, sizeof text);
  for (int i = 0; i < COUNT; i++) {
    snprintf(name, sizeof name, "n%d", i);
    add_intent(s, name, 1, 0);
    add_behavior(s, name, name, REEVE_SUCCESS)->takes = head(s, name).name;
    text_append(&slots, "%s ", name);
  }
  begin(s, text);
  for (int i = 0; i < COUNT; i++) {
    snprintf(name, sizeof name, "n%d", i);
    click(s, name);
    snprintf(name, sizeof name, "n%d(idle)", i);
    assert_tick(s, name);
  }
}

TEST(completed_is_the_action_that_has_just_ended_and_then_idle) {
  Puppet *work = add_worker(s, "work", "x", 1);
  begin(s, "work");
  click(s, "x");
  assert_tick(s, "work(idle)");
  work->acts = NULL;
  assert_tick(s, "work(work)");
  assert_tick(s, "work(idle)");
}

TEST(idle_is_raised_once_when_all_fails_after_an_action) {
  add_behavior(s, "a", "", REEVE_FAILURE);
  begin(s, "a");
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 2));
  run_ticks(s, 2);
  assert_events(s, "action_done:wave idle");
  assert_true(last_decision(s)->raised_idle);
  run_ticks(s, 1);
  assert_events(s, "");
}

TEST(idle_is_not_raised_when_somebody_wins) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin(s, "a");
  assert_ok(script_finish(s->world, s->hero, "wave"));
  assert_tick(s, "a(wave)");
  assert_events(s, "");
}

TEST(a_fault_counts_as_failure_and_the_scan_goes_on) {
  add_behavior(s, "a", "", REEVE_SUCCESS)->faults = true;
  add_behavior(s, "b", "", REEVE_SUCCESS);
  begin(s, "a b");
  assert_tick(s, "a(idle) b(idle)");
  assert_string_equal(last_decision(s)->steps[0].reason, "fault: a.lua:7: boom");
}

TEST(a_fault_is_logged_with_who_when_and_the_traceback) {
  add_behavior(s, "a", "", REEVE_SUCCESS)->faults = true;
  begin(s, "a");
  run_ticks(s, 1);
  assert_string_equal(s->log,
                      "error: a.lua:7: boom (in behavior \"a\", actor hero#1, tick 1)\ntraceback");
}

TEST(a_fault_cancels_the_action_that_the_call_started) {
  add_worker(s, "work", "x", 5)->faults = true;
  begin(s, "work");
  click(s, "x");
  run_ticks(s, 1);
  assert_events(s, "action:work action_cancelled:work(fault)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(the_first_success_wins_and_nobody_below_is_asked),
      STAGED(running_wins_as_success_does),
      STAGED(a_slot_whose_need_is_not_pending_is_not_called),
      STAGED(any_one_of_several_needs_opens_the_gate),
      STAGED(the_running_behavior_is_asked_without_its_need),
      STAGED(gates_stay_exact_with_over_64_intents),
      STAGED(completed_is_the_action_that_has_just_ended_and_then_idle),
      STAGED(idle_is_raised_once_when_all_fails_after_an_action),
      STAGED(idle_is_not_raised_when_somebody_wins),
      STAGED(a_fault_counts_as_failure_and_the_scan_goes_on),
      STAGED(a_fault_is_logged_with_who_when_and_the_traceback),
      STAGED(a_fault_cancels_the_action_that_the_call_started),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
