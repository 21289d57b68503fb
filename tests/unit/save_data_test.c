// Plain data comes back from a save as it went in. The rest is reported by its path and left out.
#include "saved.h"

#define STORAGE "local s = world.storage "

// `check` sees `world.storage` as `s`, after a save and an opening, and must print `printed`.
#define EXPECT_SAVED(setup, check, printed)                                                        \
  live_expect_after_reopening(*state, AT_START(STORAGE setup), IN_TICK_2(STORAGE check),           \
                              printed "\n")

static void a_table_shared_by_actors_and_storage_stays_one_table(void **state) {
  EXPECT_SAVED("s.party = {} for _ = 1, 2 do world:spawn('player').memory.party = s.party end",
               "local a, b = world:actor(1), world:actor(2) "
               "print(a.memory.party == s.party, b.memory.party == s.party, a.memory == b.memory)",
               "true\ttrue\tfalse");
}

static void two_actors_can_share_their_whole_memory(void **state) {
  EXPECT_SAVED("world:spawn('player').memory = s world:spawn('player').memory = s",
               "print(world:actor(1).memory == s, world:actor(2).memory == s)", "true\ttrue");
}

static void equal_tables_stay_apart(void **state) {
  EXPECT_SAVED("s.a, s.b = {}, {}", "print(s.a == s.b)", "false");
}

static void cycles_are_kept(void **state) {
  EXPECT_SAVED("s.a = { b = { root = s } } s.a.b.a = s.a", "print(s.a.b.a == s.a, s.a.b.root == s)",
               "true\ttrue");
}

static void nesting_has_no_limit(void **state) {
  EXPECT_SAVED("for i = 1, 100000 do s.top = { s.top } end",
               "local n, at = 0, s.top while at do n, at = n + 1, at[1] end print(n)", "100000");
}

static void actors_are_keys_and_values(void **state) {
  EXPECT_SAVED("s[world:spawn('player')] = world:spawn('monster')", "print(s[world:actor(1)])",
               "monster#2");
}

static void a_stale_actor_never_comes_to_mean_the_next_in_its_slot(void **state) {
  EXPECT_SAVED("s.old = world:spawn('player') s.old:despawn() "
               "for _ = 1, 1000 do world:spawn('player') end",
               "local new = world:spawn('player') "
               "print(new.id % 2 ^ 22, s.old.id, s.old == new, s.old:is_valid())",
               "1\t1\tfalse\tfalse");
}

// Only Lua 5.4 tells the two apart, and only there do integers wrap around.
static void integers_and_floats_keep_their_type(void **state) {
  EXPECT_SAVED("s.int, s.float = 2, 2.0",
               "local function wraps(n) for _ = 1, 6 do n = n * n end return n == 0 end "
               "print(wraps(s.int) == wraps(2), wraps(s.float))",
               "true\tfalse");
}

static void numbers_keep_every_bit(void **state) {
#define NUMBERS "{ 0.1, 1 / 3, 5e-324, 1e308, 2 ^ 63, -2 ^ 63, 9007199254740993, 1 / 0, -1 / 0 }"
  EXPECT_SAVED("s.list = " NUMBERS,
               "local same = 0 for i, n in ipairs(" NUMBERS ") do "
               "  same = same + (s.list[i] == n and 1 or 0) end print(same)",
               "9");
}

static void nan_is_kept(void **state) {
  EXPECT_SAVED("s.nan = 0 / 0", "print(s.nan ~= s.nan)", "true");
}

static void zero_keeps_its_sign(void **state) {
  EXPECT_SAVED("s.minus, s.plus = -1 / math.huge, 0", "print(1 / s.minus < 0, 1 / s.plus < 0)",
               "true\tfalse");
}

static void false_is_not_nil(void **state) {
  EXPECT_SAVED("s.no = false", "print(s.no)", "false");
}

static void strings_may_hold_any_bytes(void **state) {
  EXPECT_SAVED("s['\\0\\255'], s[''] = ('\\0\\200'):rep(40000), ''",
               "print(s['\\0\\255'] == ('\\0\\200'):rep(40000), s[''] == '')", "true\ttrue");
}

static void keys_may_be_negative_zero_sparse_or_look_like_numbers(void **state) {
  EXPECT_SAVED("s[-5], s[0], s[2 ^ 40], s[1], s['1'] = 'a', 'b', 'c', 'd', 'e'",
               "print(s[-5], s[0], s[2 ^ 40], s[1], s['1'])", "a\tb\tc\td\te");
}

static void saved_tables_keep_their_order_as_keys(void **state) {
  EXPECT_SAVED("s.c = { 1 } s.a = { 2 } s.d = { 3 } s.b = { 4 }",
               "local set = { [{ 5 }] = true } for _, t in pairs(s) do set[t] = true end "
               "local order = '' for t in pairs(set) do order = order .. t[1] end print(order)",
               "12345");
}

static void a_kept_event_can_still_be_passed_on_as_a_record(void **state) {
  live_expect_after_reopening(
      *state,
      "reeve.on('spawn', function(e) world.storage.e = e end) " AT_START("world:spawn('player')"),
      "reeve.event({ name = 'echo' }) reeve.on('echo', function(e) print(e.actor) end) " IN_TICK_2(
          "world:emit('echo', world.storage.e)"),
      "player#1\n");
}

static uint64_t hash_after(Live *live, const char *script) {
  live_open(live, script);
  live_advance(live, 1);
  uint64_t hash = live_hash(live);
  live_close(live);
  return hash;
}

static void the_hash_goes_by_the_data_and_not_by_how_it_was_built(void **state) {
  uint64_t hash = hash_after(*state, AT_START(STORAGE "s.a = { 1 } s.b = { 2 }"));
  assert_int_equal(
      hash_after(*state, AT_START(STORAGE "s.c = 0 s.b = { 2 } s.a = { 1 } s.c = nil")), hash);
  assert_int_not_equal(hash_after(*state, AT_START(STORAGE "s.a = { 1 } s.b = { 3 }")), hash);
}

// ---- What is not plain -------------------------------------------------------------------------

#define LEFT_OUT ", which is not plain data and is left out of the save\n"

static void expect_report(Live *live, const char *script, const char *report) {
  live_open(live, script);
  live_advance(live, 1);
  saved_free(saved_world(live));
  assert_string_equal(live->log, report);
}

static void a_function_in_storage_is_reported_by_its_path(void **state) {
  expect_report(*state, AT_START("world.storage.quests = { { reward = print } }"),
                "world.storage.quests[1].reward is a function" LEFT_OUT);
}

static void a_path_in_a_memory_begins_with_the_actor(void **state) {
  expect_report(*state, AT_START("world:spawn('player').memory.plan = print"),
                "player#1.memory.plan is a function" LEFT_OUT);
}

static void a_path_in_a_state_names_the_behavior(void **state) {
  expect_report(
      *state,
      "reeve.behavior({ name = 'plot', insert = { into = 'player' }, update = function(a) "
      "  a:state().plan = print return reeve.FAILURE end }) " AT_START("world:spawn('player')"),
      "player#1:state() of behavior \"plot\".plan is a function" LEFT_OUT);
}

static void a_village_handle_is_reported_in_its_own_storage(void **state) {
  Live *live = *state;
  live_open(
      live,
      "reeve.kind({ name = 'resident', dweller = 'villager' }) "
      "reeve.on('village_founded', function(e) e.village.storage.me = e.village end) " AT_START(
          "world:set_block(1, 0, 0, 'bed') world:spawn('resident')"));
  live_advance(live, 200);
  saved_free(saved_world(live));
  assert_string_equal(live->log, "village#1.storage.me is a village" LEFT_OUT);
}

static void each_sort_of_key_that_is_not_plain_is_reported(void **state) {
  expect_report(*state,
                AT_START(STORAGE "s.a, s.b, s.c = { [0.5] = 1 }, { [true] = 1 }, { [{}] = 1 }"),
                "world.storage.a has a key that is a fraction" LEFT_OUT
                "world.storage.b has a key that is a boolean" LEFT_OUT
                "world.storage.c has a key that is a table" LEFT_OUT);
}

static void a_metatable_is_reported_and_never_called(void **state) {
  expect_report(
      *state,
      AT_START("world.storage.t = setmetatable({ 1 }, { __index = error, __pairs = error, "
               "                                        __len = error })"),
      "world.storage.t has a metatable" LEFT_OUT);
}

static void a_very_long_path_is_cut_in_the_middle(void **state) {
  expect_report(*state,
                AT_START(STORAGE "s.n = { f = print } for _ = 1, 999 do s.n = { n = s.n } end"),
                "world.storage....n.n.n.n.n.n.n.n.n.n.n.n.f is a function" LEFT_OUT);
}

static void past_twenty_reports_the_rest_are_counted(void **state) {
  Live *live = *state;
  live_open(live, AT_START("for i = 1, 25 do world.storage[i] = print end"));
  live_advance(live, 1);
  saved_free(saved_world(live));
  assert_int_equal(live_count_logged(live, LEFT_OUT), 20);
  assert_contains(live->log, "5 more things that are not plain data");
}

static void hashing_reports_nothing(void **state) {
  Live *live = *state;
  live_open(live, AT_START("world.storage.f = print"));
  live_advance(live, 1);
  live_hash(live);
  assert_string_equal(live->log, "");
}

static void what_is_beside_the_left_out_is_kept(void **state) {
  EXPECT_SAVED("s.t = setmetatable({ f = print, [0.5] = 1, n = 7 }, {})",
               "print(s.t.f, s.t[0.5], getmetatable(s.t), s.t.n)", "nil\tnil\tnil\t7");
}

static void saving_takes_nothing_from_the_running_world(void **state) {
  Live *live = *state;
  live_open(live, AT_START("world.storage.f = print") IN_TICK_2("world.storage.f('still here')"));
  live_advance(live, 1);
  saved_free(saved_world(live));
  live_advance(live, 1);
  assert_contains(live->log, "still here");
}

static void a_world_at_its_memory_cap_can_be_saved_and_opened(void **state) {
  Live *live = *state;
  reeve_world_def def = live_def(live);
  def.memory_cap = 4 << 20;
  live_open_with(live, &def, AT_START("for i = 1, math.huge do world.storage[i] = { i } end"));
  assert_int_equal(reeve_tick(live->world), REEVE_MEMORY_CAP);
  uint64_t hash = live_hash(live);
  live_reopen_with(live, &def, "");
  assert_int_equal(live_hash(live), hash);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_table_shared_by_actors_and_storage_stays_one_table),
      LIVE_TEST(two_actors_can_share_their_whole_memory),
      LIVE_TEST(equal_tables_stay_apart),
      LIVE_TEST(cycles_are_kept),
      LIVE_TEST(nesting_has_no_limit),
      LIVE_TEST(actors_are_keys_and_values),
      LIVE_TEST(a_stale_actor_never_comes_to_mean_the_next_in_its_slot),
      LIVE_TEST(integers_and_floats_keep_their_type),
      LIVE_TEST(numbers_keep_every_bit),
      LIVE_TEST(nan_is_kept),
      LIVE_TEST(zero_keeps_its_sign),
      LIVE_TEST(false_is_not_nil),
      LIVE_TEST(strings_may_hold_any_bytes),
      LIVE_TEST(keys_may_be_negative_zero_sparse_or_look_like_numbers),
      LIVE_TEST(saved_tables_keep_their_order_as_keys),
      LIVE_TEST(a_kept_event_can_still_be_passed_on_as_a_record),
      LIVE_TEST(the_hash_goes_by_the_data_and_not_by_how_it_was_built),
      LIVE_TEST(a_function_in_storage_is_reported_by_its_path),
      LIVE_TEST(a_path_in_a_memory_begins_with_the_actor),
      LIVE_TEST(a_path_in_a_state_names_the_behavior),
      LIVE_TEST(a_village_handle_is_reported_in_its_own_storage),
      LIVE_TEST(each_sort_of_key_that_is_not_plain_is_reported),
      LIVE_TEST(a_metatable_is_reported_and_never_called),
      LIVE_TEST(a_very_long_path_is_cut_in_the_middle),
      LIVE_TEST(past_twenty_reports_the_rest_are_counted),
      LIVE_TEST(hashing_reports_nothing),
      LIVE_TEST(what_is_beside_the_left_out_is_kept),
      LIVE_TEST(saving_takes_nothing_from_the_running_world),
      LIVE_TEST(a_world_at_its_memory_cap_can_be_saved_and_opened),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
