// Selectors that stand in another's slots.
#include "stage.h"

static void add_failures(Stage *s, const char *words) {
  NameList list = names(s, words);
  for (size_t i = 0; i < list.count; i++)
    add_behavior(s, list.items[i], "", REEVE_FAILURE);
}

static void add_group(Stage *s, const char *name, const char *slots, GuardDecl guard) {
  add_selector(s, name, (SelectorDecl){.slots = names(s, slots), .guards = GUARDS(s, guard)});
}

static void begin_nested(Stage *s) {
  add_failures(s, "a b c d e");
  add_group(s, "inner", "c", (GuardDecl){.attr = "afk"});
  add_group(s, "outer", "b inner d", (GuardDecl){.attr = "stall"});
  begin(s, "a outer e");
}

TEST(groups_are_scanned_in_place) {
  begin_nested(s);
  assert_tick(s, "a(idle) b(idle) c(idle) d(idle) e(idle)");
  assert_int_equal(last_decision(s)->steps[4].slot, 5);
}

TEST(an_inner_guard_skips_only_its_own_group) {
  begin_nested(s);
  set_attr(s, "afk", 1);
  assert_tick(s, "a(idle) b(idle) d(idle) e(idle)");
}

TEST(an_outer_guard_skips_the_groups_inside_too) {
  begin_nested(s);
  set_attr(s, "stall", 1);
  assert_tick(s, "a(idle) e(idle)");
  assert_contains(formatted(s, REEVE_FORMAT_TRACE), "slot 2 group outer: skipped by guard stall");
}

TEST(a_groups_guard_cancels_nothing_and_drops_nothing) {
  add_worker(s, "work", "x", 5);
  add_group(s, "group", "work", (GuardDecl){.attr = "stall", .drop_input = true});
  begin(s, "group");
  click(s, "x");
  click(s, "x");
  run_ticks(s, 1);
  set_attr(s, "stall", 1);
  assert_tick(s, "");
  assert_string_equal(hero_info(s)->action, "work");
  run_ticks(s, 5);
  assert_true(is_pending(s, "x"));
}

TEST(a_running_behavior_in_a_skipped_group_exits_with_guard) {
  add_behavior(s, "run", "", REEVE_RUNNING);
  add_group(s, "group", "run", (GuardDecl){.attr = "stall"});
  begin(s, "group");
  run_ticks(s, 1);
  set_attr(s, "stall", 1);
  assert_tick(s, "run.exit(guard)");
  assert_tick(s, "");
}

TEST(a_groups_test_runs_once_a_round_and_only_when_a_slot_is_wanted) {
  add_behavior(s, "a", "x", REEVE_FAILURE);
  add_behavior(s, "b", "x", REEVE_FAILURE);
  add_group(s, "group", "a b", (GuardDecl){"test", .test = callback_of(new_puppet(s, "test"))});
  begin(s, "group");
  click(s, "y");
  assert_tick(s, "");
  click(s, "x");
  assert_tick(s, "test() a(idle) b(idle)");
}

TEST(a_group_brings_its_same_frame_rules) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  add_selector(s, "group",
               (SelectorDecl){.slots = names(s, "a b"), .same_frame = RULES(s, {"a", .run = "b"})});
  begin(s, "group");
  assert_tick(s, "a(idle) b(idle)");
}

TEST(a_same_frame_rule_does_not_reach_into_a_skipped_group) {
  add_behavior(s, "a", "", REEVE_SUCCESS);
  add_behavior(s, "b", "", REEVE_SUCCESS);
  add_group(s, "group", "b", (GuardDecl){.attr = "hp"});
  begin_with(
      s, (SelectorDecl){.slots = names(s, "a group"), .same_frame = RULES(s, {"a", .run = "b"})});
  assert_tick(s, "a(idle)");
  assert_string_equal(last_decision(s)->winner, "a");
}

TEST(an_interrupter_in_a_group_ranks_by_its_place) {
  add_interrupter(s, "above", "y", REEVE_FAILURE);
  add_interrupter(s, "below", "y", REEVE_FAILURE);
  add_worker(s, "work", "x", 5);
  add_selector(s, "group", (SelectorDecl){.slots = names(s, "above work below")});
  begin(s, "group");
  click(s, "x");
  run_ticks(s, 1);
  click(s, "y");
  assert_tick(s, "above()");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(groups_are_scanned_in_place),
      STAGED(an_inner_guard_skips_only_its_own_group),
      STAGED(an_outer_guard_skips_the_groups_inside_too),
      STAGED(a_groups_guard_cancels_nothing_and_drops_nothing),
      STAGED(a_running_behavior_in_a_skipped_group_exits_with_guard),
      STAGED(a_groups_test_runs_once_a_round_and_only_when_a_slot_is_wanted),
      STAGED(a_group_brings_its_same_frame_rules),
      STAGED(a_same_frame_rule_does_not_reach_into_a_skipped_group),
      STAGED(an_interrupter_in_a_group_ranks_by_its_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
