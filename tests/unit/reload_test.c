// A reload swaps all the code between two ticks, or none, and the state carries on.
#include "live.h"

#define SAYS(word) "reeve.every(1, function() print('" word "', world:now()) end) "

// A fisher whose catch takes 10 ticks, and who says `version` with all that it has kept.
#define FISHER(version)                                                                            \
  "reeve.intent({ name = 'fish' }) reeve.event({ name = 'bell' }) "                                \
  "reeve.kind({ name = 'fisher', attrs = { casts = 0 }, selector = 'fisher' }) "                   \
  "reeve.selector({ name = 'fisher', slots = { 'fish' } }) "                                       \
  "reeve.behavior({ name = 'fish', needs = 'fish', "                                               \
  "  exit = function(_, why) print('" version " exit', why) end, "                                 \
  "  update = function(actor, completed) "                                                         \
  "    if completed == 'fish' then "                                                               \
  "      print('" version " caught', world:now(), actor.casts, actor.memory.bait, "                \
  "            actor:state().spot, world.storage.lake, actor:cooldown('rod')) "                    \
  "      return reeve.SUCCESS "                                                                    \
  "    end "                                                                                       \
  "    actor:state().spot = actor:take('fish').label "                                             \
  "    actor.casts, actor.memory.bait, world.storage.lake = actor.casts + 1, 'worm', 'deep' "      \
  "    actor:cooldown('rod', 30) actor:act('fish', { ticks = 10 }) "                               \
  "    world:after(5, 'bell', { actor = actor }) "                                                 \
  "    return reeve.RUNNING "                                                                      \
  "  end }) "                                                                                      \
  "reeve.on('bell', function() print('" version " bell', world:now()) end) "

static void ask_to_fish(Live *live, reeve_actor actor, const char *spot) {
  assert_int_equal(reeve_intend(live->world, actor, "fish", &(reeve_record){.label = spot}, 0),
                   REEVE_OK);
}

static void new_code_runs_from_the_next_tick(void **state) {
  Live *live = *state;
  live_open(live, SAYS("old"));
  live_advance(live, 1);
  assert_null(reeve_last_reload(live->world));
  assert_int_equal(live_reload(live, SAYS("new")), REEVE_OK);
  assert_int_equal(reeve_last_reload(live->world)->stage, REEVE_RELOAD_WAITING);
  assert_int_equal(reeve_last_reload(live->world)->generation, 1);
  live_advance(live, 1);
  assert_string_equal(live->log, "old\t1\n"
                                 "reloaded: generation 2 from tick 2; changed: mod/main.lua\n"
                                 "new\t2\n");
  assert_int_equal(reeve_last_reload(live->world)->generation, 2);
}

static void all_state_carries_on_and_nothing_fires_twice(void **state) {
  Live *live = *state;
  live_open(live, FISHER("old"));
  reeve_actor fisher = live_spawn(live, "fisher");
  ask_to_fish(live, fisher, "pier");
  ask_to_fish(live, fisher, "reeds");
  live_advance(live, 2);
  live_swap(live, FISHER("new"));
  live_advance(live, 25);
  assert_contains(live->log, "new bell\t6\nnew caught\t11\t1\tworm\tpier\tdeep\t20\n"
                             "new exit\tfinished\nnew bell\t17\nnew caught\t22\t2\tworm\treeds");
  assert_int_equal(live_count_logged(live, "bell"), 2);
  assert_int_equal(live_count_logged(live, "old"), 0);
}

static void an_error_leaves_the_old_code_running_until_a_good_reload(void **state) {
  Live *live = *state;
  live_open(live, SAYS("old"));
  assert_int_equal(live_reload(live, SAYS("bad") "\n\nif then"), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "mod/main.lua:3:");
  assert_int_equal(live_reload(live, SAYS("bad") "\nreeve.on('idel', print)"), REEVE_SCRIPT_ERROR);
  const reeve_reload_report *report = reeve_last_reload(live->world);
  assert_int_equal(report->stage, REEVE_RELOAD_REFUSED);
  assert_int_equal(report->attempt, 2);
  assert_contains(report->error, "mod/main.lua:2:");
  live_advance(live, 1);
  assert_string_equal(live->log, "old\t1\n");
  live_swap(live, SAYS("new"));
  assert_contains(live->log, "new\t2");
}

static void a_failed_reload_leaves_a_waiting_one_in_place(void **state) {
  Live *live = *state;
  live_open(live, SAYS("old"));
  assert_int_equal(live_reload(live, SAYS("first")), REEVE_OK);
  assert_int_equal(live_reload(live, SAYS("second")), REEVE_OK);
  assert_int_equal(live_reload(live, "error('no')"), REEVE_SCRIPT_ERROR);
  live_advance(live, 1);
  assert_contains(live->log, "generation 2 from tick 1; changed: mod/main.lua\nsecond\t1\n");
}

static void a_failed_load_cannot_touch_the_world_or_the_running_library(void **state) {
  Live *live = *state;
  live_open(live, "reeve.every(1, function() print(('a'):upper(), world.storage.x) end)");
  live_advance(live, 1);
  assert_int_equal(live_reload(live, "string.upper = string.lower world.storage.x = 1"),
                   REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "while scripts load");
  live_advance(live, 1);
  assert_string_equal(live->log, "A\tnil\nA\tnil\n");
}

static void additions_to_the_library_go_with_their_ruleset(void **state) {
  Live *live = *state;
  live_open(live, "function string.shout() end");
  live_swap(live, "function string.purr() return 'purr' end "
                  "reeve.every(1, function() print((''):purr(), ('').shout) end)");
  assert_contains(live->log, "purr\tnil\n");
}

static void reload_is_heard_first_and_once_and_start_not_again(void **state) {
#define LISTENS                                                                                    \
  SAYS("tick")                                                                                     \
  "reeve.on('start', function() print('start') end) "                                              \
  "reeve.on('reload', function(e) print('heard', e.value) end)"
  Live *live = *state;
  live_open(live, LISTENS);
  live_advance(live, 1);
  live_swap(live, LISTENS);
  assert_non_null(live_event(live, "reload"));
  live_advance(live, 1);
  assert_contains(live->log, "no file changed\nheard\t2\ntick\t2\ntick\t3\n");
  assert_int_equal(live_count_logged(live, "start"), 1);
  assert_int_equal(live_count_logged(live, "heard"), 1);
}

static reeve_status reload_files(Live *live, const reeve_source *sources, size_t count) {
  reeve_load_def def = reeve_load_defaults();
  def.sources = sources;
  def.source_count = count;
  return reeve_reload(live->world, &def);
}

#define SOURCE(path, text)                                                                         \
  { "mod", path, text, sizeof(text) - 1 }
#define REGISTERS(word) "table.insert(require('words'), '" word "')"
#define PRINTS_WORDS                                                                               \
  "require('reeve').every(1, function() print(table.concat(require('words'), ' ')) end)"

static void an_edited_library_runs_anew_and_keeps_what_others_register(void **state) {
  Live *live = *state;
  live_open(live, "");
  reeve_source files[] = {SOURCE("a.lua", REGISTERS("a")), SOURCE("main.lua", PRINTS_WORDS),
                          SOURCE("lib/words.lua", "return { 'one' }")};
  assert_int_equal(reload_files(live, files, 3), REEVE_OK);
  live_advance(live, 1);
  files[2].text = "return { 'two' }";
  assert_int_equal(reload_files(live, files, 3), REEVE_OK);
  live_advance(live, 1);
  assert_contains(live->log,
                  "one a\nreloaded: generation 3 from tick 2; changed: mod/lib/words.lua\ntwo a\n");
}

static void the_report_lists_new_edited_and_deleted_files(void **state) {
  Live *live = *state;
  live_open(live, "");
  const reeve_source before[] = {SOURCE("a.lua", ""), SOURCE("b.lua", ""), SOURCE("c.lua", "")};
  const reeve_source after[] = {SOURCE("b.lua", ""), SOURCE("c.lua", " "), SOURCE("d.lua", "")};
  assert_int_equal(reload_files(live, before, 3), REEVE_OK);
  live_advance(live, 1);
  assert_int_equal(reload_files(live, after, 3), REEVE_OK);
  const reeve_reload_report *report = reeve_last_reload(live->world);
  assert_int_equal(report->changed_file_count, 3);
  assert_string_equal(report->changed_files[0], "mod/a.lua");
  assert_string_equal(report->changed_files[1], "mod/c.lua");
  assert_string_equal(report->changed_files[2], "mod/d.lua");
}

static void an_error_in_a_library_that_nobody_requires_refuses_all(void **state) {
  Live *live = *state;
  live_open(live, SAYS("old"));
  const reeve_source files[] = {SOURCE("main.lua", ""), SOURCE("lib/unused.lua", "\nreturn (")};
  assert_int_equal(reload_files(live, files, 2), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "mod/lib/unused.lua:2:");
  live_advance(live, 1);
  assert_string_equal(live->log, "old\t1\n");
}

static void a_duplicate_script_is_refused_with_both_places(void **state) {
#define DECLARES "require('reeve').intent({ name = 'fish' })"
  Live *live = *state;
  live_open(live, "");
  const reeve_source files[] = {SOURCE("fish.lua", DECLARES), SOURCE("fish copy.lua", DECLARES)};
  assert_int_equal(reload_files(live, files, 2), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_error(live->world), "mod/fish.lua:1");
  assert_contains(reeve_error(live->world), "mod/fish copy.lua:1");
}

static void a_null_def_loads_the_same_sources_again(void **state) {
  Live *live = *state;
  live_open(live, "local calls = 0 reeve.every(1, function() calls = calls + 1 print(calls) end)");
  live_advance(live, 2);
  assert_int_equal(reeve_reload(live->world, NULL), REEVE_OK);
  live_advance(live, 1);
  assert_string_equal(live->log, "1\n2\nreloaded: generation 2 from tick 3; no file changed\n1\n");
}

static void a_kept_handle_lives_through_reloads_and_no_longer_than_its_actor(void **state) {
#define CHECKS "reeve.every(1, function() print(world.storage.kept:is_valid()) end) "
  Live *live = *state;
  live_open(live, CHECKS "reeve.on('start', function() "
                         "world.storage.kept = world:spawn('player') end)");
  live_advance(live, 1);
  live_swap(live, CHECKS);
  assert_int_equal(reeve_despawn(live->world, reeve_find_by_number(live->world, 1)), REEVE_OK);
  live_swap(live, CHECKS);
  assert_int_equal(live_count_logged(live, "true"), 2);
  assert_int_equal(live_count_logged(live, "false"), 1);
}

static void a_sleeping_actor_is_asked_by_a_new_behavior(void **state) {
  Live *live = *state;
  live_open(live, "");
  live_spawn(live, "player");
  live_advance(live, 5);
  live_swap(live, "reeve.behavior({ name = 'hum', insert = { into = 'player' }, "
                  "update = function() print('hum') return reeve.SUCCESS end })");
  assert_int_equal(live_count_logged(live, "hum"), 1);
}

#define NAPPER(intent, behavior, selector, kind)                                                   \
  "local function say() print('woke') end "                                                        \
  "reeve.intent({ name = 'poke', " intent " }) reeve.intent({ name = 'nap' }) "                    \
  "reeve.behavior({ name = 'poked', needs = 'poke', update = say, " behavior " }) "                \
  "reeve.behavior({ name = 'nap', needs = 'nap', update = function(actor) actor:take('nap') "      \
  "  actor:act('nap', { ticks = 1000 }) actor:intend('poke') return reeve.SUCCESS end }) "         \
  "reeve.controller({ name = 'urge', when = 'eager', update = say }) "                             \
  "reeve.utility({ name = 'mood', options = { { name = 'up', action = say } } }) "                 \
  "reeve.on('intent_dropped', say) reeve.on('action_cancelled', say) "                             \
  "reeve.selector({ name = 's', slots = { 'poked', 'nap' }, " selector " }) "                      \
  "reeve.kind({ name = 'napper', selector = 's', attrs = { eager = true }, " kind " }) "

// One actor is idle, and one in mid-action with an intent waiting.
static void expect_waking(Live *live, const char *before, const char *after) {
  live_open(live, before);
  live_spawn(live, "napper");
  assert_ok(reeve_intend(live->world, live_spawn(live, "napper"), "nap", NULL, 0));
  live_advance(live, 5);
  assert_int_equal(live_count_logged(live, "woke"), 0);
  live_swap(live, after);
  assert_contains(live->log, "woke");
}

#define PLAIN_NAPPER NAPPER("", "", "", "")

static void a_sleeping_actor_loses_an_intent_that_has_gained_a_lifetime(void **state) {
  expect_waking(*state, PLAIN_NAPPER, NAPPER("lifetime = 2", "", "", ""));
}

static void a_sleeping_actor_is_asked_by_a_behavior_that_now_interrupts(void **state) {
  expect_waking(*state, PLAIN_NAPPER, NAPPER("", "interrupts = true", "", ""));
}

static void a_sleeping_actor_obeys_a_new_guard(void **state) {
  expect_waking(*state, PLAIN_NAPPER, NAPPER("", "", "guards = { { attr = 'eager' } }", ""));
}

static void a_sleeping_actor_runs_a_new_controller(void **state) {
  expect_waking(*state, PLAIN_NAPPER, NAPPER("", "", "auto = 'urge'", ""));
}

static void a_sleeping_actor_runs_a_new_utility_set(void **state) {
  expect_waking(*state, PLAIN_NAPPER, NAPPER("", "", "", "utility = 'mood'"));
}

#define SWITCHED(selector, attrs)                                                                  \
  NAPPER("", "", selector, "name = 'other'")                                                       \
  "reeve.kind({ name = 'napper', selector = 's', attrs = { " attrs " } })"
#define URGED(attrs) SWITCHED("auto = 'urge'", attrs)
#define GUARDED(attrs) SWITCHED("guards = { { attr = 'eager' } }", attrs)

static void a_sleeping_actor_runs_a_controller_that_a_new_attribute_enables(void **state) {
  expect_waking(*state, URGED(""), URGED("eager = true"));
}

static void a_sleeping_actor_obeys_a_guard_that_a_new_attribute_sets(void **state) {
  expect_waking(*state, GUARDED(""), GUARDED("eager = true"));
}

// A switch may be a number, as long as some kind has it as a boolean.
#define ZEAL(selector, range)                                                                      \
  SWITCHED(selector, "eager = false, zeal = " range)                                               \
  "reeve.kind({ name = 'zealot', attrs = { zeal = true } }) "                                      \
  "reeve.controller({ name = 'zeal', when = 'zeal', update = say })"

static void a_sleeping_actor_runs_a_controller_that_a_new_range_enables(void **state) {
  expect_waking(*state, ZEAL("auto = 'zeal'", "0"),
                ZEAL("auto = 'zeal'", "{ default = 1, min = 1 }"));
}

static void a_sleeping_actor_obeys_a_guard_that_a_new_range_sets(void **state) {
  expect_waking(*state, ZEAL("guards = { { attr = 'zeal' } }", "0"),
                ZEAL("guards = { { attr = 'zeal' } }", "{ default = 1, min = 1 }"));
}

static void reload_from_the_log(void *user, reeve_log_level level, const char *text) {
  (void)level;
  (void)text;
  Live *live = user;
  assert_int_equal(reeve_reload(live->world, NULL), REEVE_BUSY);
  live->log[0] = '!';
}

static void a_reload_in_the_middle_of_a_dispatch_is_refused(void **state) {
  Live *live = *state;
  reeve_world_def def = live_def(live);
  def.log = reload_from_the_log;
  live_open_with(live, &def, "reeve.on('spawn', print)");
  live_spawn(live, "player");
  live_advance(live, 1);
  assert_int_equal(live->log[0], '!');
  assert_null(reeve_last_reload(live->world));
}

static void a_world_without_scripts_cannot_reload(void **state) {
  Live *live = *state;
  bool changed;
  assert_int_equal(reeve_reload(NULL, NULL), REEVE_INVALID);
  assert_int_equal(reeve_world_create(NULL, &live->world), REEVE_OK);
  assert_int_equal(reeve_reload(live->world, NULL), REEVE_BUSY);
  assert_int_equal(reeve_watch(live->world, &changed), REEVE_BUSY);
  assert_contains(reeve_error(live->world), "reeve_load first");
}

// The most that is in use over some reloads, each with a timer and an action pending.
static size_t peak_over(Live *live, reeve_actor fisher, int reloads) {
  size_t peak = 0;
  for (int i = 0; i < reloads; i++) {
    if (reeve_now(live->world) % 11 == 0)
      ask_to_fish(live, fisher, "pier");
    live->log[0] = '\0';
    live_swap(live, i % 2 ? FISHER("odd") : FISHER("even"));
    peak = live->ledger.live_bytes > peak ? live->ledger.live_bytes : peak;
  }
  return peak;
}

static void a_thousand_reloads_leave_memory_flat(void **state) {
  Live *live = *state;
  live_open(live, FISHER("first"));
  reeve_actor fisher = live_spawn(live, "fisher");
  size_t early = peak_over(live, fisher, 200);
  peak_over(live, fisher, 600);
  size_t late = peak_over(live, fisher, 200);
  assert_in_range(late, 0, early + early / 10);
  assert_true(live_attr(live, fisher, "casts") == 91);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(new_code_runs_from_the_next_tick),
      LIVE_TEST(all_state_carries_on_and_nothing_fires_twice),
      LIVE_TEST(an_error_leaves_the_old_code_running_until_a_good_reload),
      LIVE_TEST(a_failed_reload_leaves_a_waiting_one_in_place),
      LIVE_TEST(a_failed_load_cannot_touch_the_world_or_the_running_library),
      LIVE_TEST(additions_to_the_library_go_with_their_ruleset),
      LIVE_TEST(reload_is_heard_first_and_once_and_start_not_again),
      LIVE_TEST(an_edited_library_runs_anew_and_keeps_what_others_register),
      LIVE_TEST(the_report_lists_new_edited_and_deleted_files),
      LIVE_TEST(an_error_in_a_library_that_nobody_requires_refuses_all),
      LIVE_TEST(a_duplicate_script_is_refused_with_both_places),
      LIVE_TEST(a_null_def_loads_the_same_sources_again),
      LIVE_TEST(a_kept_handle_lives_through_reloads_and_no_longer_than_its_actor),
      LIVE_TEST(a_sleeping_actor_is_asked_by_a_new_behavior),
      LIVE_TEST(a_sleeping_actor_loses_an_intent_that_has_gained_a_lifetime),
      LIVE_TEST(a_sleeping_actor_is_asked_by_a_behavior_that_now_interrupts),
      LIVE_TEST(a_sleeping_actor_obeys_a_new_guard),
      LIVE_TEST(a_sleeping_actor_runs_a_new_controller),
      LIVE_TEST(a_sleeping_actor_runs_a_new_utility_set),
      LIVE_TEST(a_sleeping_actor_runs_a_controller_that_a_new_attribute_enables),
      LIVE_TEST(a_sleeping_actor_obeys_a_guard_that_a_new_attribute_sets),
      LIVE_TEST(a_sleeping_actor_runs_a_controller_that_a_new_range_enables),
      LIVE_TEST(a_sleeping_actor_obeys_a_guard_that_a_new_range_sets),
      LIVE_TEST(a_reload_in_the_middle_of_a_dispatch_is_refused),
      LIVE_TEST(a_world_without_scripts_cannot_reload),
      LIVE_TEST(a_thousand_reloads_leave_memory_flat),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
