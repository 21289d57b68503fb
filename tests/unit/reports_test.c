// Seeing why: traces, the behaviour matrix, the starvation report and callback statistics.
#include "stage.h"

static void decide_in_two_rounds(Stage *s) {
  add_behavior(s, "look", "", REEVE_FAILURE)->reason = "nothing there";
  add_behavior(s, "mine", "x", REEVE_RUNNING);
  add_behavior(s, "rest", "y", REEVE_SUCCESS);
  add_controller(s, "afk", NULL, 1)->queues = "x";
  begin_with(s, (SelectorDecl){.slots = names(s, "look mine rest"), .autos = names(s, "afk")});
  run_ticks(s, 1);
}

static const reeve_starvation *only_starvation(Stage *s) {
  const reeve_starvation *entry = reeve_starvation_at(s->world, 0);
  if (!entry || reeve_starvation_at(s->world, 1))
    fail_now("the starvation report does not have exactly one entry\n");
  return entry;
}

static uint64_t ticking_clock(void *user) {
  return *(uint64_t *)((Stage *)user)->extra += 7;
}

static void succeed_with_x(Stage *s, Call *call) {
  call->outcome = is_pending(s, "x") ? REEVE_SUCCESS : REEVE_FAILURE;
}

TEST(a_trace_has_tick_actor_round_slot_status_and_reason) {
  decide_in_two_rounds(s);
  assert_string_equal(formatted(s, REEVE_FORMAT_TRACE),
                      "tick 1 hero#1 round 1 slot 1 look: failure (nothing there)\n"
                      "tick 1 hero#1 round 1 auto afk queued x\n"
                      "tick 1 hero#1 round 2 slot 1 look: failure (nothing there)\n"
                      "tick 1 hero#1 round 2 slot 2 mine: running\n"
                      "tick 1 hero#1 after idle, winner: mine");
}

TEST(the_matrix_has_a_column_a_slot_and_keeps_rounds_apart) {
  decide_in_two_rounds(s);
  assert_string_equal(formatted(s, REEVE_FORMAT_MATRIX_HEADER),
                      "hero#1, slots: 1 look, 2 mine, 3 rest\n"
                      "                     | round 1 | round 2\n"
                      "   tick completed    | 1 2 3   | 1 2 3   | winner");
  assert_contains(formatted(s, REEVE_FORMAT_MATRIX_ROW),
                  "      1 idle         | F . .   | F R .   | mine;");
}

TEST(the_matrix_shows_a_same_frame_answer_in_its_slot) {
  add_behavior(s, "move", "", REEVE_FAILURE)->deed = succeed_with_x;
  add_behavior(s, "launch", "", REEVE_SUCCESS)->queues = "x";
  begin_with(s, (SelectorDecl){.slots = names(s, "move launch"),
                               .same_frame = RULES(s, {"launch", .run = "move"})});
  run_ticks(s, 1);
  assert_contains(formatted(s, REEVE_FORMAT_MATRIX_ROW),
                  "| S S     | . .     | move; move in the same frame");
}

TEST(a_guard_shows_as_the_result) {
  begin_with(s, (SelectorDecl){.guards = GUARDS(s, {.completed = "dash"})});
  assert_ok(script_finish(s->world, s->hero, "dash"));
  run_ticks(s, 1);
  assert_string_equal(formatted(s, REEVE_FORMAT_TRACE),
                      "tick 1 hero#1 after dash, winner: guard dash, goes idle");
}

TEST(an_actor_that_never_decided_says_so) {
  begin(s, "");
  run_ticks(s, 2);
  assert_string_equal(formatted(s, REEVE_FORMAT_TRACE), "tick 0 hero#1 has made no decision yet");
}

TEST(a_quiet_tick_leaves_the_last_decision_in_place) {
  add_behavior(s, "a", "x", REEVE_SUCCESS)->takes = "x";
  begin(s, "a");
  click(s, "x");
  run_ticks(s, 1);
  click(s, "y");
  run_ticks(s, 3);
  assert_int_equal(last_decision(s)->tick, 1);
}

TEST(formatting_into_too_little_room_gives_the_whole_length) {
  char text[7];
  decide_in_two_rounds(s);
  size_t length = strlen(formatted(s, REEVE_FORMAT_TRACE));
  assert_int_equal(reeve_format_decision(last_decision(s), REEVE_FORMAT_TRACE, text, 7), length);
  assert_string_equal(text, "tick 1");
  assert_int_equal(reeve_format_decision(last_decision(s), REEVE_FORMAT_TRACE, NULL, 9), length);
}

TEST(starvation_names_who_waited_and_who_won) {
  add_behavior(s, "pickup", "", REEVE_SUCCESS);
  add_behavior(s, "launch", "x", REEVE_SUCCESS);
  begin(s, "pickup launch");
  click(s, "x");
  click(s, "x");
  run_ticks(s, 5);
  assert_string_equal(only_starvation(s)->behavior, "launch");
  assert_string_equal(only_starvation(s)->winner, "pickup");
  assert_int_equal(only_starvation(s)->waits, 5);
  assert_int_equal(only_starvation(s)->longest_wait, 5);
}

TEST(starvation_counts_what_expired_during_anothers_action) {
  add_intent(s, "brief", 8, 3);
  add_worker(s, "work", "x", 20);
  add_behavior(s, "launch", "brief", REEVE_SUCCESS);
  begin(s, "work launch");
  click(s, "x");
  run_ticks(s, 1);
  click(s, "brief");
  run_ticks(s, 5);
  assert_string_equal(only_starvation(s)->winner, "work");
  assert_int_equal(only_starvation(s)->expired, 1);
}

TEST(a_behavior_working_through_its_queue_starves_nobody) {
  add_behavior(s, "a", "x", REEVE_SUCCESS)->takes = "x";
  begin(s, "a");
  click(s, "x");
  click(s, "x");
  run_ticks(s, 2);
  assert_null(reeve_starvation_at(s->world, 0));
}

TEST(an_intent_that_is_being_served_is_not_starved) {
  add_behavior(s, "move", "y", REEVE_RUNNING);
  add_behavior(s, "launch", "x", REEVE_SUCCESS);
  begin(s, "move launch");
  click(s, "x");
  assert_ok(script_intend(s->world, s->hero, "y", NULL, false, "x"));
  run_ticks(s, 3);
  assert_null(reeve_starvation_at(s->world, 0));
}

TEST(statistics_count_calls_wins_faults_and_time) {
  uint64_t now = 0;
  s->extra = &now;
  s->def.clock = ticking_clock;
  restage(s);
  Puppet *a = add_behavior(s, "a", "", REEVE_SUCCESS);
  begin(s, "a");
  run_ticks(s, 2);
  a->faults = true;
  run_ticks(s, 1);
  const reeve_callback_stats *stats = reeve_callback_stats_at(s->world, 0);
  assert_string_equal(stats->role, "behavior");
  assert_string_equal(stats->where, "a.lua:1");
  assert_int_equal(stats->calls, 3);
  assert_int_equal(stats->wins, 2);
  assert_int_equal(stats->faults, 1);
  assert_int_equal(stats->nanoseconds, 21);
}

TEST(the_profile_measures_only_while_it_has_a_clock) {
  uint64_t now = 0;
  s->extra = &now;
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin(s, "a");
  run_ticks(s, 1);
  assert_ok(reeve_set_clock(s->world, ticking_clock));
  run_ticks(s, 2);
  assert_ok(reeve_set_clock(s->world, NULL));
  uint64_t stopped_at = now;
  run_ticks(s, 1);
  assert_int_equal(now, stopped_at);

  assert_int_equal(reeve_callback_stats_at(s->world, 0)->calls, 4);
  assert_int_equal(reeve_callback_stats_at(s->world, 0)->nanoseconds, 2 * 7);
  const reeve_phase_stats *actors = reeve_phase_stats_at(s->world, 3);
  assert_string_equal(actors->name, "actors");
  assert_int_equal(actors->ticks, 2);
  assert_int_equal(actors->nanoseconds, 2 * 3 * 7); // The behaviour's two readings lie between.
  assert_int_equal(actors->most_nanoseconds, 3 * 7);
  assert_int_equal(reeve_phase_stats_at(s->world, 2)->nanoseconds, 2 * 7);
  assert_null(reeve_phase_stats_at(s->world, 6));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_trace_has_tick_actor_round_slot_status_and_reason),
      STAGED(the_matrix_has_a_column_a_slot_and_keeps_rounds_apart),
      STAGED(the_matrix_shows_a_same_frame_answer_in_its_slot),
      STAGED(a_guard_shows_as_the_result),
      STAGED(an_actor_that_never_decided_says_so),
      STAGED(a_quiet_tick_leaves_the_last_decision_in_place),
      STAGED(formatting_into_too_little_room_gives_the_whole_length),
      STAGED(starvation_names_who_waited_and_who_won),
      STAGED(starvation_counts_what_expired_during_anothers_action),
      STAGED(a_behavior_working_through_its_queue_starves_nobody),
      STAGED(an_intent_that_is_being_served_is_not_starved),
      STAGED(statistics_count_calls_wins_faults_and_time),
      STAGED(the_profile_measures_only_while_it_has_a_clock),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
