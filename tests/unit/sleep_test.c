// An actor with nothing to decide is skipped, and that makes no difference.
#include "stage.h"

#include "world/world.h"

enum { ACTORS = 6, TICKS = 300 };

static bool is_asleep(const Stage *s) {
  return actors_next_awake(&s->world->state->actors, 0) == UINT32_MAX;
}

static void fall_asleep(Stage *s) {
  add_interrupter(s, "quick", "y", REEVE_SUCCESS)->takes = "y";
  add_worker(s, "work", "x", 5);
  add_controller(s, "auto", "afk", 1);
  begin_with(s, (SelectorDecl){.slots = names(s, "quick work"),
                               .guards = GUARDS(s, {.attr = "stall"}),
                               .autos = names(s, "auto")});
  assert_tick(s, "");
  assert_true(is_asleep(s));
}

static void fall_asleep_working(Stage *s) {
  fall_asleep(s);
  click(s, "x");
  run_ticks(s, 1);
  assert_true(is_asleep(s));
}

TEST(an_idle_actor_costs_no_call) {
  fall_asleep(s);
  for (int i = 0; i < 10; i++)
    assert_tick(s, "");
}

TEST(an_actor_in_mid_action_costs_no_call_until_it_ends) {
  fall_asleep_working(s);
  for (int i = 0; i < 4; i++)
    assert_tick(s, "");
  assert_tick(s, "work(work)");
}

TEST(an_intent_wakes_it) {
  fall_asleep_working(s);
  click(s, "y");
  assert_tick(s, "quick()");
}

TEST(a_controllers_attribute_wakes_it) {
  fall_asleep(s);
  set_attr(s, "afk", 1);
  assert_tick(s, "auto(idle)");
}

TEST(a_guards_attribute_wakes_it) {
  fall_asleep_working(s);
  set_attr(s, "stall", 1);
  assert_tick(s, "work.exit(guard)");
}

TEST(a_finish_wakes_it) {
  fall_asleep_working(s);
  assert_ok(reeve_finish(s->world, s->hero, hero_info(s)->action_id, NULL));
  assert_tick(s, "work(work)");
}

TEST(an_action_started_under_a_guard_wakes_it_to_be_cancelled) {
  fall_asleep(s);
  set_attr(s, "stall", 1);
  run_ticks(s, 2);
  assert_true(is_asleep(s));
  assert_ok(script_act(s->world, s->hero, "wave", NULL, 9));
  run_ticks(s, 1);
  assert_events(s, "action:wave action_cancelled:wave(guard) idle");
}

static void meddle_with(Stage *s, reeve_actor actor) {
  static const char *const intents[] = {"x", "y", "z", "brief"};
  reeve_world *world = s->world;
  uint64_t choice = script_random_up_to(world, 11);
  uint64_t draw = script_random_up_to(world, 3);
  if (choice <= 2)
    script_intend(world, actor, intents[draw], NULL, choice == 0, NULL);
  else if (choice <= 4)
    script_discard(world, actor, intents[draw], true, "no");
  else if (choice <= 6)
    reeve_set_attr(world, actor, choice == 5 ? "stall" : "afk", draw == 0);
  else if (choice <= 8)
    script_act(world, actor, "wave", NULL, 2 * draw);
  else if (choice == 9)
    script_finish(world, actor, draw ? NULL : "dash");
  else if (choice == 10 && draw == 0)
    reeve_enter_map(world, actor);
}

static reeve_actor any_actor(Stage *s) {
  return reeve_find_by_number(s->world, 1 + script_random_up_to(s->world, ACTORS - 1));
}

static void improvise(Stage *s, Call *call) {
  call->outcome = (reeve_outcome)script_random_up_to(s->world, REEVE_RUNNING);
  meddle_with(s, script_random_up_to(s->world, 3) ? call->actor : any_actor(s));
}

static void begin_improvising(Stage *s, uint64_t seed) {
  s->def.seed = seed;
  restage(s);
  add_intent(s, "brief", 2, 3);
  Puppet *cast[] = {
      add_interrupter(s, "a", "x", REEVE_FAILURE), add_behavior(s, "b", "y", REEVE_FAILURE),
      add_interrupter(s, "c", "z", REEVE_FAILURE), add_controller(s, "auto", "afk", 2)};
  for (size_t i = 0; i < COUNT_OF(cast); i++) {
    cast[i]->takes = (const char *[]){"x", "y", "z", NULL}[i];
    cast[i]->deed = cast[i]->exit_deed = improvise;
  }
  add_selector(s, "group",
               (SelectorDecl){.slots = names(s, "c"), .guards = GUARDS(s, {.attr = "afk"})});
  begin_with(s, (SelectorDecl){.slots = names(s, "a b group"),
                               .guards = GUARDS(s, {.completed = "dash"},
                                                {.attr = "stall", .drop_input = seed % 2}),
                               .same_frame = RULES(s, {"b", names(s, "x"), "a"}),
                               .autos = names(s, "auto")});
  for (int i = 1; i < ACTORS; i++)
    spawn_at(s, "hero", 0, 0, 0);
}

// A hash of the tick's calls, of the state after it and of every actor's trace.
static uint64_t play_tick(Stage *s, bool wake_all) {
  Actors *actors = &s->world->state->actors;
  meddle_with(s, any_actor(s));
  for (uint32_t slot = 1; wake_all && slot <= ACTORS; slot++)
    actor_wake(actors, actor_in_slot(actors, slot));
  const char *text = tick_calls(s);
  uint64_t hash = hash_bytes(text, strlen(text)) ^ fingerprint(s->world);
  for (uint64_t number = 1; number <= ACTORS; number++) {
    s->hero = reeve_find_by_number(s->world, number);
    text = formatted(s, REEVE_FORMAT_TRACE);
    hash = hash_integer(hash) ^ hash_bytes(text, strlen(text));
  }
  return hash;
}

TEST(a_random_run_is_the_same_when_nobody_may_sleep) {
  for (uint64_t seed = 1; seed <= 30; seed++) {
    uint64_t hashes[TICKS];
    begin_improvising(s, seed);
    for (int i = 0; i < TICKS; i++)
      hashes[i] = play_tick(s, false);
    begin_improvising(s, seed);
    for (int i = 0; i < TICKS; i++)
      if (play_tick(s, true) != hashes[i])
        fail_now("with seed %d the runs part in tick %d\n", (int)seed, i + 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(an_idle_actor_costs_no_call),
      STAGED(an_actor_in_mid_action_costs_no_call_until_it_ends),
      STAGED(an_intent_wakes_it),
      STAGED(a_controllers_attribute_wakes_it),
      STAGED(a_guards_attribute_wakes_it),
      STAGED(a_finish_wakes_it),
      STAGED(an_action_started_under_a_guard_wakes_it_to_be_cancelled),
      STAGED(a_random_run_is_the_same_when_nobody_may_sleep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
