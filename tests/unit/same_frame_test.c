// The same-frame rule, on the pattern of a skill that is out of range.
#include "stage.h"

typedef struct Pair {
  Puppet *move, *launch;
} Pair;

// `launch` needs x and queues a y, which `move` needs.
static Pair begin_pair(Stage *s, reeve_outcome move_outcome, const char *autos) {
  Pair pair = {add_behavior(s, "move", "y", move_outcome),
               add_behavior(s, "launch", "x", REEVE_RUNNING)};
  pair.launch->queues = "y";
  begin_with(s, (SelectorDecl){.slots = names(s, "move launch"),
                               .same_frame = RULES(s, {"launch", names(s, "x y"), "move"}),
                               .autos = names(s, autos)});
  click(s, "x");
  return pair;
}

static void take_x(Stage *s, Call *call) {
  assert_ok(script_consume(s->world, call->actor, "x"));
}

static void fail_at_the_second_call(Stage *s, Call *call) {
  call->outcome = s->extra ? REEVE_FAILURE : REEVE_SUCCESS;
  s->extra = s;
}

TEST(launch_out_of_range_walks_in_the_same_tick) {
  begin_pair(s, REEVE_RUNNING, "").move->acts = "walk";
  assert_tick(s, "launch(idle) move(idle) launch.exit(interrupted)");
  assert_events(s, "action:walk");
  assert_string_equal(hero_info(s)->behavior, "move");
}

TEST(the_partners_success_replaces_the_rounds_status) {
  begin_pair(s, REEVE_SUCCESS, "");
  run_ticks(s, 1);
  assert_string_equal(last_decision(s)->winner, "move");
  assert_int_equal(last_decision(s)->outcome, REEVE_SUCCESS);
}

TEST(the_partners_failure_fails_the_round) {
  begin_pair(s, REEVE_FAILURE, "");
  assert_ok(script_finish(s->world, s->hero, "cast"));
  assert_tick(s, "launch(cast) move(cast) launch.exit(failed)");
  assert_null(last_decision(s)->winner);
  assert_events(s, "idle");
}

TEST(the_rule_needs_all_of_its_intents) {
  begin_pair(s, REEVE_SUCCESS, "").launch->takes = "x";
  assert_tick(s, "launch(idle)");
  assert_string_equal(last_decision(s)->winner, "launch");
}

TEST(the_rule_does_not_follow_a_slot_that_failed) {
  begin_pair(s, REEVE_SUCCESS, "").launch->outcome = REEVE_FAILURE;
  assert_tick(s, "launch(idle)");
}

TEST(the_rule_does_not_follow_another_winner) {
  begin_pair(s, REEVE_SUCCESS, "");
  click(s, "y");
  assert_tick(s, "move(idle)");
}

TEST(a_round_that_the_partner_failed_runs_the_controller) {
  add_controller(s, "auto", NULL, 1);
  begin_pair(s, REEVE_FAILURE, "auto").move->deed = take_x;
  assert_tick(s, "launch(idle) move(idle) launch.exit(failed) auto(idle) move(idle)");
}

TEST(the_rule_applies_to_the_winner_of_round_2) {
  add_controller(s, "auto", NULL, 1)->queues = "x";
  begin_pair(s, REEVE_SUCCESS, "auto");
  assert_ok(script_consume(s->world, s->hero, "x"));
  assert_tick(s, "auto(idle) launch(idle) move(idle) launch.exit(interrupted)");
  assert_int_equal(last_decision(s)->steps[2].round, 2);
  assert_int_equal(last_decision(s)->steps[2].type, REEVE_STEP_SAME_FRAME);
}

TEST(if_nobody_wins_round_2_the_rule_follows_the_winner_of_round_1) {
  add_controller(s, "auto", NULL, 1);
  begin_pair(s, REEVE_FAILURE, "auto").launch->deed = fail_at_the_second_call;
  assert_tick(s, "launch(idle) move(idle) auto(idle) move(idle) launch(idle) move(idle)");
}

TEST(another_winner_of_round_2_ends_the_claim_of_round_1) {
  add_behavior(s, "top", "z", REEVE_SUCCESS);
  add_behavior(s, "after", "", REEVE_SUCCESS);
  add_behavior(s, "partner", "", REEVE_FAILURE);
  add_controller(s, "auto", NULL, 1)->queues = "z";
  begin_with(s, (SelectorDecl){.slots = names(s, "top after partner"),
                               .same_frame = RULES(s, {"after", .run = "partner"}),
                               .autos = names(s, "auto")});
  assert_tick(s, "after(idle) partner(idle) auto(idle) top(idle)");
}

TEST(rules_do_not_chain) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  begin_with(s, (SelectorDecl){.slots = names(s, "a b"),
                               .same_frame = RULES(s, {"a", .run = "b"}, {"b", .run = "a"})});
  assert_tick(s, "a(idle) b(idle)");
}

TEST(in_mid_action_a_partner_that_cannot_interrupt_is_not_asked) {
  add_interrupter(s, "a", "", REEVE_SUCCESS);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  begin_with(s,
             (SelectorDecl){.slots = names(s, "a b"), .same_frame = RULES(s, {"a", .run = "b"})});
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 5));
  assert_tick(s, "a()");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(launch_out_of_range_walks_in_the_same_tick),
      STAGED(the_partners_success_replaces_the_rounds_status),
      STAGED(the_partners_failure_fails_the_round),
      STAGED(the_rule_needs_all_of_its_intents),
      STAGED(the_rule_does_not_follow_a_slot_that_failed),
      STAGED(the_rule_does_not_follow_another_winner),
      STAGED(a_round_that_the_partner_failed_runs_the_controller),
      STAGED(the_rule_applies_to_the_winner_of_round_2),
      STAGED(if_nobody_wins_round_2_the_rule_follows_the_winner_of_round_1),
      STAGED(another_winner_of_round_2_ends_the_claim_of_round_1),
      STAGED(rules_do_not_chain),
      STAGED(in_mid_action_a_partner_that_cannot_interrupt_is_not_asked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
