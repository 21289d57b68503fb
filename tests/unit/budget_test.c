// The budget as a host sets it, and what its faults say.
#include "live.h"

#include <stdio.h>

// The body of `work` is line 2 of mod/main.lua.
static void open_with_budget(Live *live, uint64_t budget, const char *work, const char *use) {
  char script[1024];
  (void)snprintf(script, sizeof script, "local function work()\n%s\nend\n%s", work, use);
  reeve_world_def def = live_def(live);
  def.budget = budget;
  live_open_with(live, &def, script);
}

static const char long_loop[] = "for _ = 1, 200000 do end print('done')";
static const char each_tick[] = "reeve.every(1, work)";

static void a_fault_names_the_line_and_the_budget(void **state) {
  Live *live = *state;
  open_with_budget(live, 10000, long_loop, each_tick);
  live_advance(live, 1);
  assert_contains(live->log, "main.lua:2: the script ran past its budget of 10000 instructions");
}

static void a_fault_under_pcall_names_the_inner_line(void **state) {
  Live *live = *state;
  open_with_budget(live, 10000, long_loop, "reeve.every(1, function() pcall(work) end)");
  live_advance(live, 1);
  assert_contains(live->log, "main.lua:2: the script ran past");
}

static void a_fault_in_the_library_names_the_calling_line(void **state) {
  Live *live = *state;
  open_with_budget(live, 10000, "string.rep('', 1e15)", each_tick);
  live_advance(live, 1);
  assert_contains(live->log, "main.lua:2: the script ran past");
}

static void each_call_has_a_fresh_budget(void **state) {
  Live *live = *state;
  open_with_budget(live, 300000, long_loop, each_tick);
  live_advance(live, 5);
  assert_int_equal(live_count_logged(live, "done"), 5);
}

static void loading_and_start_get_a_hundred_times_as_much(void **state) {
  Live *live = *state;
  open_with_budget(live, 10000, long_loop, "work() reeve.on('start', work)");
  live_advance(live, 1);
  assert_int_equal(live_count_logged(live, "done"), 2);
}

static void a_runaway_while_loading_fails_the_load(void **state) {
  Live *live = *state;
  open_with_budget(live, 10000, "", "");
  assert_int_equal(live_reload(live, "\npcall(function() while true do end end)"),
                   REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world),
                  "main.lua:2: the script ran past its budget of 1000000");
}

static void a_budget_of_zero_is_none(void **state) {
  Live *live = *state;
  open_with_budget(live, 0, "for _ = 1, 5e6 do end string.rep('', 1e15)", each_tick);
  live_advance(live, 1);
  assert_int_equal(reeve_fault_count(live->world), 0);
}

static void the_largest_budget_does_not_overflow(void **state) {
  Live *live = *state;
  open_with_budget(live, UINT64_MAX, long_loop, "reeve.on('start', work)");
  live_advance(live, 1);
  assert_contains(live->log, "done");
}

static void recursion_through_c_is_a_fault_without_a_budget_too(void **state) {
  Live *live = *state;
  open_with_budget(live, 0, "world:nearest({ x = 0, z = 0 }, { where = work })", each_tick);
  live_spawn(live, "monster");
  live_advance(live, 1);
  assert_contains(live->log, "stack overflow");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_fault_names_the_line_and_the_budget),
      LIVE_TEST(a_fault_under_pcall_names_the_inner_line),
      LIVE_TEST(a_fault_in_the_library_names_the_calling_line),
      LIVE_TEST(each_call_has_a_fresh_budget),
      LIVE_TEST(loading_and_start_get_a_hundred_times_as_much),
      LIVE_TEST(a_runaway_while_loading_fails_the_load),
      LIVE_TEST(a_budget_of_zero_is_none),
      LIVE_TEST(the_largest_budget_does_not_overflow),
      LIVE_TEST(recursion_through_c_is_a_fault_without_a_budget_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
