// Guards: what they stop, what they drop, and when they raise `idle`.
#include "stage.h"

static void begin_guarded(Stage *s, const char *slots, GuardDecl guard) {
  begin_with(s, (SelectorDecl){.slots = names(s, slots), .guards = GUARDS(s, guard)});
}

static void start_long_work(Stage *s, GuardDecl guard) {
  add_worker(s, "work", "x", 10);
  begin_guarded(s, "work", guard);
  click(s, "x");
  run_ticks(s, 1);
}

TEST(a_guard_that_holds_asks_no_behavior_and_no_controller) {
  add_behavior(s, "a", "", REEVE_FAILURE);
  add_controller(s, "auto", NULL, 1);
  begin_with(s, (SelectorDecl){.slots = names(s, "a"),
                               .guards = GUARDS(s, {.attr = "stall"}),
                               .autos = names(s, "auto")});
  assert_tick(s, "a(idle) auto(idle) a(idle)");
  set_attr(s, "stall", 1);
  assert_tick(s, "");
  assert_string_equal(last_decision(s)->guard, "stall");
}

TEST(a_number_guards_while_it_is_not_zero) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){.attr = "hp"});
  assert_tick(s, "");
  set_attr(s, "hp", 0);
  assert_tick(s, "a(idle)");
}

TEST(a_completed_guard_holds_for_one_decision) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){.completed = "dash_fail"});
  assert_ok(script_finish(s->world, s->hero, "dash_fail"));
  assert_tick(s, "");
  assert_events(s, "idle");
  assert_tick(s, "a(idle)");
}

TEST(a_completed_guard_does_not_apply_in_mid_action) {
  start_long_work(s, (GuardDecl){.completed = "work"});
  click(s, "y");
  run_ticks(s, 9);
  assert_string_equal(hero_info(s)->action, "work");
  assert_tick(s, "work.exit(guard)");
  assert_events(s, "action_done:work idle");
}

TEST(a_test_guard_is_asked_before_the_scan) {
  Puppet *test = new_puppet(s, "stunned");
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){"stunned", .test = callback_of(test)});
  assert_tick(s, "stunned() a(idle)");
  test->holds = true;
  assert_tick(s, "stunned()");
  assert_string_equal(last_decision(s)->guard, "stunned");
}

TEST(a_test_guard_that_faults_does_not_hold) {
  Puppet *test = new_puppet(s, "stunned");
  test->holds = test->faults = true;
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){"stunned", .test = callback_of(test)});
  assert_tick(s, "stunned() a(idle)");
  assert_int_equal(reeve_fault_count(s->world), 1);
}

TEST(an_attribute_guard_cancels_the_action_and_raises_idle) {
  start_long_work(s, (GuardDecl){.attr = "stall"});
  set_attr(s, "stall", 1);
  assert_tick(s, "work.exit(guard)");
  assert_events(s, "action_cancelled:work(guard) idle");
}

TEST(a_test_guard_applies_in_mid_action) {
  Puppet *test = new_puppet(s, "stunned");
  start_long_work(s, (GuardDecl){"stunned", .test = callback_of(test)});
  assert_tick(s, "stunned()");
  test->holds = true;
  assert_tick(s, "stunned() work.exit(guard)");
  assert_events(s, "action_cancelled:work(guard) idle");
}

TEST(a_guard_raises_no_idle_for_an_actor_that_stands_already) {
  start_long_work(s, (GuardDecl){.attr = "stall"});
  set_attr(s, "stall", 1);
  run_ticks(s, 1);
  click(s, "x");
  assert_tick(s, "");
  assert_events(s, "");
}

TEST(drop_input_empties_every_queue_and_names_the_guard) {
  begin_guarded(s, "", (GuardDecl){.attr = "stall", .drop_input = true});
  set_attr(s, "stall", 1);
  click(s, "x");
  click(s, "y");
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:x(guard stall) intent_dropped:y(guard stall)");
  assert_false(is_pending(s, "x"));
}

TEST(without_drop_input_intents_wait_for_the_guard_to_lift) {
  add_behavior(s, "a", "x", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){.attr = "stall"});
  set_attr(s, "stall", 1);
  click(s, "x");
  assert_tick(s, "");
  set_attr(s, "stall", 0);
  assert_tick(s, "a(idle)");
}

TEST(an_earlier_guard_does_not_shield_input_from_a_later_one) {
  begin_with(s, (SelectorDecl){
                    .guards = GUARDS(s, {.attr = "afk"}, {.attr = "stall", .drop_input = true})});
  set_attr(s, "afk", 1);
  set_attr(s, "stall", 1);
  click(s, "x");
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:x(guard stall)");
}

TEST(no_interrupter_gets_past_a_guard) {
  add_interrupter(s, "pickup", "", REEVE_SUCCESS);
  begin_guarded(s, "pickup", (GuardDecl){.attr = "stall"});
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 5));
  set_attr(s, "stall", 1);
  assert_tick(s, "");
  assert_null(hero_info(s)->action);
}

TEST(a_guard_that_despawns_its_actor_ends_the_decision) {
  Puppet *test = new_puppet(s, "doom");
  test->deed = despawn_self;
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin_guarded(s, "a", (GuardDecl){"doom", .test = callback_of(test)});
  assert_tick(s, "doom()");
  assert_events(s, "despawn");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_guard_that_holds_asks_no_behavior_and_no_controller),
      STAGED(a_number_guards_while_it_is_not_zero),
      STAGED(a_completed_guard_holds_for_one_decision),
      STAGED(a_completed_guard_does_not_apply_in_mid_action),
      STAGED(a_test_guard_is_asked_before_the_scan),
      STAGED(a_test_guard_that_faults_does_not_hold),
      STAGED(an_attribute_guard_cancels_the_action_and_raises_idle),
      STAGED(a_test_guard_applies_in_mid_action),
      STAGED(a_guard_raises_no_idle_for_an_actor_that_stands_already),
      STAGED(drop_input_empties_every_queue_and_names_the_guard),
      STAGED(without_drop_input_intents_wait_for_the_guard_to_lift),
      STAGED(an_earlier_guard_does_not_shield_input_from_a_later_one),
      STAGED(no_interrupter_gets_past_a_guard),
      STAGED(a_guard_that_despawns_its_actor_ends_the_decision),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
