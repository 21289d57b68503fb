// Actions and cooldowns.
#include "stage.h"

static uint64_t start_action(Stage *s, const char *name, uint64_t ticks) {
  assert_ok(script_act(s->world, s->hero, name, NULL, ticks));
  return hero_info(s)->action_id;
}

static uint64_t cooldown(Stage *s, const char *name) {
  uint64_t ticks;
  assert_ok(script_cooldown_left(s->world, s->hero, name, &ticks));
  return ticks;
}

static void begin_watching(Stage *s) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  begin(s, "a");
  run_ticks(s, 1);
}

TEST(an_action_of_n_ticks_is_completed_n_ticks_later) {
  begin_watching(s);
  start_action(s, "wave", 3);
  assert_tick(s, "");
  assert_tick(s, "");
  assert_tick(s, "a(wave)");
  assert_events(s, "action_done:wave");
}

TEST(the_action_event_carries_id_ticks_actor_and_record) {
  begin(s, "");
  assert_ok(script_act(s->world, s->hero, "cast", &(reeve_record){.label = "fireball"}, 7));
  run_ticks(s, 1);
  const reeve_event *event = event_named(s, "action");
  assert_int_equal(event->action_id, hero_info(s)->action_id);
  assert_int_equal(event->ticks, 7);
  assert_int_equal(event->record.actor.id, s->hero.id);
  assert_string_equal(event->record.label, "fireball");
}

TEST(an_open_ended_action_lasts_until_the_host_finishes_it) {
  begin_watching(s);
  uint64_t id = start_action(s, "wave", 0);
  run_ticks(s, 100);
  assert_ok(reeve_finish(s->world, s->hero, id, NULL));
  assert_tick(s, "a(wave)");
  assert_events(s, "action_done:wave");
}

TEST(the_host_may_finish_an_action_under_another_name) {
  begin_watching(s);
  assert_ok(reeve_finish(s->world, s->hero, start_action(s, "dash", 9), "dash_fail"));
  assert_tick(s, "a(dash_fail)");
  assert_events(s, "action:dash action_done:dash(dash_fail)");
}

TEST(a_late_report_cannot_end_a_newer_action) {
  begin(s, "");
  uint64_t old = start_action(s, "walk", 0);
  start_action(s, "walk", 0);
  assert_refused(s, reeve_finish(s->world, s->hero, old, NULL), REEVE_STALE, "not under way");
}

TEST(a_cancelled_actions_time_does_not_end_its_successor) {
  begin(s, "");
  start_action(s, "short", 1);
  start_action(s, "long", 5);
  run_ticks(s, 2);
  assert_string_equal(hero_info(s)->action, "long");
}

TEST(a_despawned_actors_action_does_not_end_that_of_its_slots_heir) {
  begin(s, "");
  use_up_fresh_slots(s);
  start_action(s, "short", 3);
  assert_ok(reeve_despawn(s->world, s->hero));
  run_ticks(s, 1);
  s->hero = spawn_at(s, "hero", 0, 0, 0);
  start_action(s, "long", 9);
  run_ticks(s, 4);
  assert_string_equal(hero_info(s)->action, "long");
}

TEST(finish_without_an_action_only_sets_completed) {
  begin_watching(s);
  assert_ok(script_finish(s->world, s->hero, "dash_waiting"));
  assert_tick(s, "a(dash_waiting)");
  assert_events(s, "");
}

TEST(setting_position_facing_or_an_attribute_cancels_nothing) {
  begin(s, "");
  start_action(s, "wave", 5);
  assert_ok(reeve_set_position(s->world, s->hero, 100, 0, 100));
  assert_ok(reeve_set_facing(s->world, s->hero, 3));
  set_attr(s, "hp", 1);
  run_ticks(s, 1);
  assert_events(s, "action:wave");
}

TEST(a_cooldown_counts_down_to_zero) {
  begin(s, "");
  assert_ok(script_start_cooldown(s->world, s->hero, "dash", 3));
  run_ticks(s, 1);
  assert_int_equal(cooldown(s, "dash"), 2);
  assert_int_equal(cooldown(s, "other"), 0);
  run_ticks(s, 5);
  assert_int_equal(cooldown(s, "dash"), 0);
}

TEST(a_new_cooldown_replaces_only_that_of_its_name) {
  begin(s, "");
  assert_ok(script_start_cooldown(s->world, s->hero, "dash", 9));
  assert_ok(script_start_cooldown(s->world, s->hero, "strike", 4));
  assert_ok(script_start_cooldown(s->world, s->hero, "dash", 0));
  assert_int_equal(cooldown(s, "dash"), 0);
  assert_int_equal(cooldown(s, "strike"), 4);
}

TEST(a_cooldown_outlives_a_map_change) {
  begin(s, "");
  assert_ok(script_start_cooldown(s->world, s->hero, "dash", 9));
  assert_ok(reeve_enter_map(s->world, s->hero));
  assert_int_equal(cooldown(s, "dash"), 9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(an_action_of_n_ticks_is_completed_n_ticks_later),
      STAGED(the_action_event_carries_id_ticks_actor_and_record),
      STAGED(an_open_ended_action_lasts_until_the_host_finishes_it),
      STAGED(the_host_may_finish_an_action_under_another_name),
      STAGED(a_late_report_cannot_end_a_newer_action),
      STAGED(a_cancelled_actions_time_does_not_end_its_successor),
      STAGED(a_despawned_actors_action_does_not_end_that_of_its_slots_heir),
      STAGED(finish_without_an_action_only_sets_completed),
      STAGED(setting_position_facing_or_an_attribute_cancels_nothing),
      STAGED(a_cooldown_counts_down_to_zero),
      STAGED(a_new_cooldown_replaces_only_that_of_its_name),
      STAGED(a_cooldown_outlives_a_map_change),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
