// A sequence keeps its place by step name when a reload changes its steps.
#include "live.h"

#include <string.h>

// Each step says its name and the tick, and acts for 5 ticks. The step "b" does so twice.
#define COOK(steps)                                                                                \
  "local function step(name) return { name = name, update = function(actor, run) "                 \
  "  print('step', name, world:now()) actor:act(name, { ticks = 5 }) "                             \
  "  run[name] = (run[name] or 0) + 1 "                                                            \
  "  return name == 'b' and run.b < 2 and reeve.RUNNING or reeve.SUCCESS end } end "               \
  "local steps = {} for name in ('" steps "'):gmatch('.') do steps[#steps + 1] = step(name) end "  \
  "reeve.intent({ name = 'cook' }) "                                                               \
  "reeve.behavior(require('reeve.sequence').of({ name = 'cook', needs = 'cook', steps = steps, "   \
  "  insert = { into = 'player' }, exit = function(_, why) print('exit', why) end })) "

// Runs the steps a, b and c for `ticks`, then `script` to the end, and checks what that printed.
static void expect_after_reload(Live *live, int ticks, const char *script, const char *printed) {
  live_open(live, COOK("abc"));
  reeve_actor cook = live_spawn(live, "player");
  assert_int_equal(reeve_intend(live->world, cook, "cook", &(reeve_record){0}, 0), REEVE_OK);
  live_advance(live, ticks);
  live_swap(live, script);
  live_advance(live, 40);
  const char *report = strstr(live->log, "reloaded:");
  assert_non_null(report);
  assert_string_equal(strchr(report, '\n') + 1, printed);
}

static void a_step_under_way_goes_on_with_its_data(void **state) {
  expect_after_reload(*state, 7, COOK("abc") " ", "step\tb\t11\nstep\tc\t16\nexit\tfinished\n");
}

static void steps_added_ahead_run_and_those_added_behind_do_not(void **state) {
  expect_after_reload(*state, 7, COOK("xaybzc"),
                      "step\tb\t11\nstep\tz\t16\nstep\tc\t21\nexit\tfinished\n");
}

static void removing_a_step_that_is_done_skips_nothing(void **state) {
  expect_after_reload(*state, 12, COOK("bc"), "step\tc\t16\nexit\tfinished\n");
}

static void removing_the_step_under_way_leads_to_the_next(void **state) {
  expect_after_reload(*state, 7, COOK("ac"), "step\tc\t11\nexit\tfinished\n");
}

static void removing_all_that_is_left_finishes_the_run(void **state) {
  expect_after_reload(*state, 7, COOK("a"), "exit\tfinished\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_step_under_way_goes_on_with_its_data),
      LIVE_TEST(steps_added_ahead_run_and_those_added_behind_do_not),
      LIVE_TEST(removing_a_step_that_is_done_skips_nothing),
      LIVE_TEST(removing_the_step_under_way_leads_to_the_next),
      LIVE_TEST(removing_all_that_is_left_finishes_the_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
