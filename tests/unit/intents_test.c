// Intent queues: order, capacity, lifetime, origin and ties.
#include "stage.h"

static void click_labelled(Stage *s, const char *intent, const char *label, unsigned flags) {
  assert_ok(reeve_intend(s->world, s->hero, intent, &(reeve_record){.label = label}, flags));
}

static const reeve_record *oldest(Stage *s, const char *intent) {
  const reeve_record *record;
  assert_ok(script_peek(s->world, s->hero, intent, &record));
  if (!record)
    fail_now("no \"%s\" intent is pending\n", intent);
  return record;
}

static void serve_x_with_y(Stage *s, bool replace) {
  assert_ok(script_intend(s->world, s->hero, "y", NULL, replace, "x"));
}

// The controller has run once, and is off again.
static void let_auto_queue(Stage *s, const char *slots, const char *intent) {
  add_controller(s, "auto", "afk", 1)->queues = intent;
  begin_with(s, (SelectorDecl){.slots = names(s, slots), .autos = names(s, "auto")});
  set_attr(s, "afk", 1);
  run_ticks(s, 1);
  set_attr(s, "afk", 0);
}

static void send_brief_to_extra(Stage *s, Call *call) {
  (void)call;
  assert_ok(script_intend(s->world, *(reeve_actor *)s->extra, "brief", NULL, false, NULL));
}

static void spawn_with_brief(Stage *s, Call *call) {
  (void)call;
  assert_ok(script_intend(s->world, spawn_at(s, "hero", 0, 0, 0), "brief", NULL, false, NULL));
}

static void report_newer_request(Stage *s, Call *call) {
  assert_ok(script_newer_request(s->world, call->actor, "y", &call->text));
}

static const char *newer_request(Stage *s) {
  run_ticks(s, 1);
  const char *newer = last_decision(s)->steps[0].reason;
  return newer ? newer : "none";
}

static void begin_walker(Stage *s) {
  add_behavior(s, "above", "z", REEVE_FAILURE);
  add_behavior(s, "move", "y", REEVE_RUNNING)->deed = report_newer_request;
  add_behavior(s, "below", "x", REEVE_FAILURE);
  begin(s, "above move below");
}

static Puppet *begin_messenger(Stage *s) {
  add_intent(s, "brief", 8, 1);
  add_behavior(s, "hear", "brief", REEVE_SUCCESS)->takes = "brief";
  Puppet *send = add_behavior(s, "send", "x", REEVE_SUCCESS);
  send->takes = "x";
  send->deed = send_brief_to_extra;
  begin(s, "hear send");
  return send;
}

TEST(three_clicks_in_one_tick_are_three_intents_in_order) {
  const char *labels[] = {"1", "2", "3"};
  add_behavior(s, "a", "x", REEVE_SUCCESS)->takes = "x";
  begin(s, "a");
  for (int i = 0; i < 3; i++)
    click_labelled(s, "x", labels[i], 0);
  for (int i = 0; i < 3; i++) {
    assert_string_equal(oldest(s, "x")->label, labels[i]);
    assert_tick(s, "a(idle)");
    assert_events(s, "");
  }
  assert_tick(s, "");
}

TEST(a_full_queue_refuses_and_the_others_stay_open) {
  add_intent(s, "pair", 2, 0);
  begin(s, "");
  click(s, "pair");
  click(s, "pair");
  assert_refused(s, reeve_intend(s->world, s->hero, "pair", NULL, 0), REEVE_FULL, "full at 2");
  click(s, "x");
}

TEST(replace_empties_that_queue_first_even_a_full_one) {
  add_intent(s, "one", 1, 0);
  begin(s, "");
  click_labelled(s, "one", "old", 0);
  click(s, "x");
  click_labelled(s, "one", "new", REEVE_REPLACE);
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:one(replaced)");
  assert_string_equal(event_named(s, "intent_dropped")->record.label, "old");
  assert_string_equal(oldest(s, "one")->label, "new");
}

TEST(a_record_is_copied) {
  char label[] = "abc";
  char data[] = "\xa1q";
  begin(s, "");
  reeve_record record = {REEVE_HAS_X, .x = 1.5, .label = label, .data = data, .data_size = 2};
  assert_ok(reeve_intend(s->world, s->hero, "x", &record, 0));
  label[0] = data[1] = '!';
  assert_string_equal(oldest(s, "x")->label, "abc");
  assert_memory_equal(oldest(s, "x")->data, "\xa1q", 2);
  assert_true(oldest(s, "x")->x == 1.5);
}

TEST(a_discard_raises_intent_dropped_with_its_reason_and_actor) {
  begin(s, "");
  click(s, "x");
  click(s, "x");
  assert_ok(script_discard(s->world, s->hero, "x", false, "on cooldown"));
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:x(on cooldown)");
  assert_int_equal(event_named(s, "intent_dropped")->record.actor.id, s->hero.id);
}

TEST(clearing_a_queue_raises_an_event_for_each) {
  begin(s, "");
  click(s, "x");
  click(s, "y");
  click(s, "x");
  assert_ok(script_discard(s->world, s->hero, "x", true, "no"));
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:x(no) intent_dropped:x(no)");
}

TEST(an_intent_is_seen_by_as_many_decisions_as_its_lifetime) {
  add_intent(s, "brief", 8, 2);
  add_behavior(s, "a", "brief", REEVE_FAILURE);
  begin(s, "a");
  click(s, "brief");
  assert_tick(s, "a(idle)");
  assert_tick(s, "a(idle)");
  assert_tick(s, "");
  assert_events(s, "intent_dropped:brief(expired)");
}

TEST(an_intent_expires_on_time_in_mid_action) {
  add_intent(s, "brief", 8, 2);
  begin(s, "");
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 50));
  click(s, "brief");
  run_ticks(s, 3);
  assert_events(s, "intent_dropped:brief(expired)");
}

TEST(an_intent_for_an_actor_whose_turn_has_passed_does_not_expire_unseen) {
  begin_messenger(s);
  s->extra = &s->hero;
  assert_ok(reeve_intend(s->world, spawn_at(s, "hero", 0, 0, 0), "x", NULL, 0));
  assert_tick(s, "send(idle)");
  assert_tick(s, "hear(idle)");
}

TEST(an_intent_for_an_actor_just_spawned_does_not_expire_unseen) {
  begin_messenger(s)->deed = spawn_with_brief;
  click(s, "x");
  assert_tick(s, "send(idle)");
  assert_tick(s, "hear(idle)");
}

TEST(an_intent_for_an_actor_whose_turn_is_to_come_is_seen_in_that_tick) {
  begin_messenger(s);
  reeve_actor later = spawn_at(s, "hero", 0, 0, 0);
  s->extra = &later;
  run_ticks(s, 1);
  click(s, "x");
  assert_tick(s, "send(idle) hear(idle)");
}

TEST(a_players_intent_discards_the_automatic_ones) {
  let_auto_queue(s, "", "x");
  click(s, "y");
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:x(overridden by the player)");
}

TEST(an_automatic_intent_discards_nothing) {
  add_controller(s, "auto", NULL, 1)->queues = "x";
  begin_with(s, (SelectorDecl){.autos = names(s, "auto")});
  click(s, "y");
  run_ticks(s, 2);
  assert_events(s, "");
  assert_true(is_pending(s, "y"));
}

TEST(automatic_intents_leave_room_for_the_player) {
  add_intent(s, "one", 1, 0);
  let_auto_queue(s, "", "one");
  click_labelled(s, "one", "mine", 0);
  assert_string_equal(oldest(s, "one")->label, "mine");
}

TEST(what_a_behavior_queues_for_an_automatic_cause_is_automatic) {
  Puppet *relay = add_behavior(s, "relay", "x", REEVE_SUCCESS);
  relay->takes = "x";
  relay->queues = "y";
  let_auto_queue(s, "relay", "x");
  click(s, "z");
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:y(overridden by the player)");
}

TEST(what_a_behavior_queues_for_the_player_is_the_players) {
  Puppet *relay = add_behavior(s, "relay", "x", REEVE_SUCCESS);
  relay->takes = "x";
  relay->queues = "y";
  begin(s, "relay");
  click(s, "x");
  run_ticks(s, 1);
  click(s, "z");
  assert_true(is_pending(s, "y"));
}

TEST(a_running_behavior_keeps_its_cause_after_taking_it) {
  Puppet *relay = add_behavior(s, "relay", "x", REEVE_RUNNING);
  relay->takes = "x";
  let_auto_queue(s, "relay", "x");
  relay->queues = "y";
  run_ticks(s, 1);
  assert_true(is_pending(s, "y"));
  click(s, "z");
  assert_false(is_pending(s, "y"));
}

TEST(what_a_handler_queues_is_the_players) {
  add_handler(s, "ping", NULL)->queues = "y";
  let_auto_queue(s, "", "x");
  assert_ok(reeve_emit(s->world, "ping", &(reeve_record){.actor = s->hero}));
  run_ticks(s, 1);
  assert_events(s, "ping intent_dropped:x(overridden by the player)");
}

TEST(discarding_a_helper_discards_what_it_serves) {
  begin(s, "");
  click(s, "x");
  serve_x_with_y(s, false);
  assert_ok(script_discard(s->world, s->hero, "y", false, "no path"));
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:y(no path) intent_dropped:x(no path)");
}

TEST(discarding_an_intent_discards_its_helper) {
  begin(s, "");
  click(s, "x");
  serve_x_with_y(s, false);
  assert_ok(script_discard(s->world, s->hero, "x", false, "gone"));
  assert_false(is_pending(s, "y"));
}

TEST(taking_a_helper_leaves_what_it_serves) {
  begin(s, "");
  click(s, "x");
  serve_x_with_y(s, false);
  assert_ok(script_consume(s->world, s->hero, "y"));
  assert_true(is_pending(s, "x"));
}

TEST(a_helper_that_replaces_another_keeps_what_both_serve) {
  begin(s, "");
  click(s, "x");
  serve_x_with_y(s, false);
  serve_x_with_y(s, true);
  run_ticks(s, 1);
  assert_events(s, "intent_dropped:y(replaced)");
}

TEST(serving_nothing_is_refused) {
  begin(s, "");
  assert_refused(s, script_intend(s->world, s->hero, "y", NULL, false, "x"), REEVE_INVALID,
                 "no \"x\" intent to serve");
}

TEST(a_later_request_for_a_lower_slot_is_newer) {
  begin_walker(s);
  click(s, "y");
  assert_string_equal(newer_request(s), "none");
  click(s, "x");
  assert_string_equal(newer_request(s), "x");
}

TEST(a_request_of_the_same_tick_is_not_newer) {
  begin_walker(s);
  click(s, "y");
  click(s, "x");
  assert_string_equal(newer_request(s), "none");
}

TEST(a_request_for_a_higher_slot_is_not_held_up) {
  begin_walker(s);
  click(s, "y");
  run_ticks(s, 1);
  click(s, "z");
  run_ticks(s, 1);
  assert_null(last_decision(s)->steps[1].reason);
}

TEST(a_further_waypoint_is_not_a_newer_request) {
  begin_walker(s);
  click(s, "y");
  run_ticks(s, 1);
  click(s, "y");
  assert_string_equal(newer_request(s), "none");
}

TEST(a_click_is_newer_than_a_helper_of_its_kind) {
  begin_walker(s);
  click(s, "x");
  serve_x_with_y(s, false);
  run_ticks(s, 1);
  click(s, "y");
  assert_string_equal(newer_request(s), "y");
}

TEST(only_a_behavior_can_ask_for_a_newer_request) {
  Symbol newer;
  begin(s, "");
  assert_refused(s, script_newer_request(s->world, s->hero, "x", &newer), REEVE_BUSY, "behaviors");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(three_clicks_in_one_tick_are_three_intents_in_order),
      STAGED(a_full_queue_refuses_and_the_others_stay_open),
      STAGED(replace_empties_that_queue_first_even_a_full_one),
      STAGED(a_record_is_copied),
      STAGED(a_discard_raises_intent_dropped_with_its_reason_and_actor),
      STAGED(clearing_a_queue_raises_an_event_for_each),
      STAGED(an_intent_is_seen_by_as_many_decisions_as_its_lifetime),
      STAGED(an_intent_expires_on_time_in_mid_action),
      STAGED(an_intent_for_an_actor_whose_turn_has_passed_does_not_expire_unseen),
      STAGED(an_intent_for_an_actor_just_spawned_does_not_expire_unseen),
      STAGED(an_intent_for_an_actor_whose_turn_is_to_come_is_seen_in_that_tick),
      STAGED(a_players_intent_discards_the_automatic_ones),
      STAGED(an_automatic_intent_discards_nothing),
      STAGED(automatic_intents_leave_room_for_the_player),
      STAGED(what_a_behavior_queues_for_an_automatic_cause_is_automatic),
      STAGED(what_a_behavior_queues_for_the_player_is_the_players),
      STAGED(a_running_behavior_keeps_its_cause_after_taking_it),
      STAGED(what_a_handler_queues_is_the_players),
      STAGED(discarding_a_helper_discards_what_it_serves),
      STAGED(discarding_an_intent_discards_its_helper),
      STAGED(taking_a_helper_leaves_what_it_serves),
      STAGED(a_helper_that_replaces_another_keeps_what_both_serve),
      STAGED(serving_nothing_is_refused),
      STAGED(a_later_request_for_a_lower_slot_is_newer),
      STAGED(a_request_of_the_same_tick_is_not_newer),
      STAGED(a_request_for_a_higher_slot_is_not_held_up),
      STAGED(a_further_waypoint_is_not_a_newer_request),
      STAGED(a_click_is_newer_than_a_helper_of_its_kind),
      STAGED(only_a_behavior_can_ask_for_a_newer_request),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
