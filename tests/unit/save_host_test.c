// What saving asks of a host, and does with what the host lends: callbacks, memory and its map.
#include "saved.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_all_calls_to_give(reeve_world *world, reeve_status status) {
  const void *bytes;
  size_t size;
  assert_int_equal(reeve_save(world, &bytes, &size), status);
  assert_int_equal(reeve_restore(world, "", 0), status);
  assert_int_equal(reeve_hash(world, &(uint64_t){0}), status);
  assert_int_equal(reeve_forget_unclaimed(world), status);
  assert_int_equal(reeve_hand_over(world, (reeve_actor){0}, &bytes, &size), status);
  assert_int_equal(reeve_take_over(world, "", 0, 0, 0, 0, NULL), status);
}

static void a_null_world_is_invalid(void **state) {
  (void)state;
  expect_all_calls_to_give(NULL, REEVE_INVALID);
}

static void a_world_needs_its_scripts_first(void **state) {
  Live *live = *state;
  assert_ok(reeve_world_create(NULL, &live->world));
  expect_all_calls_to_give(live->world, REEVE_BUSY);
}

static void null_pointers_are_invalid_and_cost_no_actor(void **state) {
  Live *live = *state;
  live_open(live, "");
  reeve_actor actor = live_spawn(live, "player");
  const void *bytes;
  size_t size;
  assert_int_equal(reeve_save(live->world, NULL, &size), REEVE_INVALID);
  assert_int_equal(reeve_save(live->world, &bytes, NULL), REEVE_INVALID);
  assert_int_equal(reeve_hash(live->world, NULL), REEVE_INVALID);
  assert_int_equal(reeve_restore(live->world, NULL, 9), REEVE_INVALID);
  assert_int_equal(reeve_take_over(live->world, NULL, 9, 0, 0, 0, NULL), REEVE_INVALID);
  assert_int_equal(reeve_hand_over(live->world, actor, NULL, &size), REEVE_INVALID);
  assert_true(reeve_is_valid(live->world, actor));
}

static void call_back_in(void *user, reeve_log_level level, const char *text) {
  (void)level;
  Live *live = user;
  expect_all_calls_to_give(live->world, REEVE_BUSY);
  (void)snprintf(live->log, sizeof live->log, "%s", text);
}

static void a_callback_is_refused_in_a_tick_a_save_and_a_restore(void **state) {
  Live *live = *state;
  reeve_world_def def = live_def(live);
  def.log = call_back_in;
  live_open_with(live, &def, AT_START("world.storage.f = print print('in a tick')"));
  live_advance(live, 1);
  assert_string_equal(live->log, "in a tick");
  saved_free(saved_world(live));
  assert_contains(live->log, "left out of the save");
  live_reopen_with(live, &def,
                   "reeve.migration({ name = 'm', world = function() print('x') end })");
  assert_contains(live->log, "ran migration");
}

// ---- Short of memory ---------------------------------------------------------------------------

#define FARM                                                                                       \
  "reeve.kind({ name = 'resident', dweller = 'villager' }) reeve.event({ name = 'dusk' }) "        \
  "reeve.behavior({ name = 'trip', insert = { into = 'player' }, update = function(a) "            \
  "  a:state().n = 1 error('tripped') end }) " AT_START(                                           \
      "local a = world:spawn('player', { memory = { list = { 1, 'two' } } }) "                     \
      "a:cooldown('gate', 99) world:spawn('monster', { x = 9 }) world:spawn('resident') "          \
      "world:set_block(1, 0, 0, 'bed') world:after(99, 'dusk', { label = 'late' }) "               \
      "world.storage.friend = a a.memory.other = world:actor(2)")
#define MIGRATION "reeve.migration({ name = 'm', actor = function(a) a.memory.new = {} end }) "

typedef reeve_status Attempt(Live *live, const Saved *saved);

// Fails each allocation in turn, until the attempt gets through without meeting the failure. One
// that succeeds in spite of it must give the same snapshot. Each starts from `start`.
static void sweep_attempt(Live *live, Attempt *attempt, const Saved *saved) {
  Saved start = saved_world(live);
  assert_ok(attempt(live, saved));
  Saved end = saved_world(live);
  size_t refusals = 0;
  bool has_failed = true;
  for (size_t at = 1; has_failed; at++) {
    assert_ok(reeve_restore(live->world, start.bytes, start.size));
    ledger_fail_in(&live->ledger, at);
    reeve_status status = attempt(live, saved);
    has_failed = ledger_stop_failing(&live->ledger);
    if (status != REEVE_OK)
      assert_contains(reeve_error(live->world), "out of memory");
    refusals += status != REEVE_OK;
    const Saved *expected = status == REEVE_OK ? &end : &start;
    Saved now = saved_world(live);
    if (now.size != expected->size || memcmp(now.bytes, expected->bytes, now.size) != 0)
      fail_now("with allocation %zu failing (%s), the world differs\n", at,
               reeve_status_text(status));
    saved_free(now);
  }
  assert_true(refusals > 0);
  saved_free(start);
  saved_free(end);
}

static reeve_status try_saving(Live *live, const Saved *saved) {
  const void *bytes;
  size_t size;
  reeve_status status = reeve_save(live->world, &bytes, &size);
  if (status == REEVE_OK) {
    assert_int_equal(size, saved->size);
    assert_memory_equal(bytes, saved->bytes, size);
  }
  return status;
}

static reeve_status try_restoring(Live *live, const Saved *saved) {
  return reeve_restore(live->world, saved->bytes, saved->size);
}

static reeve_status try_handing_over(Live *live, const Saved *saved) {
  (void)saved;
  const void *bytes;
  size_t size;
  return reeve_hand_over(live->world, live_actor(live, 1), &bytes, &size);
}

static reeve_status try_taking_over(Live *live, const Saved *saved) {
  return reeve_take_over(live->world, saved->bytes, saved->size, 0, 0, 0, NULL);
}

static void open_farm(Live *live) {
  live_open(live, FARM);
  live_advance(live, 60);
}

static void sweep_in_new_world(Live *live, Saved saved, const char *script, Attempt *attempt) {
  live_close(live);
  live_open(live, script);
  sweep_attempt(live, attempt, &saved);
  saved_free(saved);
}

static void saving_is_whole_or_fails(void **state) {
  open_farm(*state);
  Saved saved = saved_world(*state);
  sweep_attempt(*state, try_saving, &saved);
  saved_free(saved);
}

static void restoring_is_whole_or_changes_nothing(void **state) {
  open_farm(*state);
  sweep_in_new_world(*state, saved_world(*state), FARM, try_restoring);
}

static void restoring_with_a_migration_is_whole_or_changes_nothing(void **state) {
  open_farm(*state);
  sweep_in_new_world(*state, saved_world(*state), FARM MIGRATION, try_restoring);
}

static void handing_over_is_whole_or_leaves_the_actor_on_its_map(void **state) {
  Live *live = *state;
  open_farm(live);
  assert_ok(reeve_enter_map(live->world, live_actor(live, 1)));
  sweep_attempt(live, try_handing_over, NULL);
}

static void taking_over_is_whole_or_changes_nothing(void **state) {
  open_farm(*state);
  sweep_in_new_world(*state, saved_actor(*state, live_actor(*state, 1)), FARM, try_taking_over);
}

static void taking_over_with_a_migration_is_whole_or_changes_nothing(void **state) {
  open_farm(*state);
  sweep_in_new_world(*state, saved_actor(*state, live_actor(*state, 1)), FARM MIGRATION,
                     try_taking_over);
}

// ---- The host's map ----------------------------------------------------------------------------

static uint32_t plain_with_a_bed(void *user, reeve_cell cell) {
  (void)user;
  if (cell.y < 0)
    return 1;
  return cell.x == 1 && cell.y == 0 && cell.z == 0 ? 2 : 0;
}

static reeve_world_def def_with_own_map(Live *live) {
  static const char *const names[] = {"air", "granite", "bed"};
  reeve_world_def def = live_def(live);
  def.get_block = plain_with_a_bed;
  def.block_names = names;
  def.block_count = 3;
  return def;
}

static void a_village_on_the_hosts_map_is_kept(void **state) {
  Live *live = *state;
  static const char script[] = "reeve.kind({ name = 'resident', dweller = 'villager' }) " AT_START(
      "world:spawn('resident')");
  reeve_world_def def = def_with_own_map(live);
  live_open_with(live, &def, script);
  live_advance(live, 300);
  live_reopen_with(live, &def, script);
  live_advance(live, 300);
  const reeve_village_info *info;
  assert_ok(reeve_describe_village(live->world, reeve_village_at(live->world, 0), &info));
  assert_int_equal(info->claimed_beds, 1);
  assert_true(info->founded < 300);
}

static void a_built_in_map_is_refused_where_the_host_has_its_own(void **state) {
  Live *live = *state;
  static const char *const blocks[] = {"stone", "water"};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
    live_open(live, "");
    assert_ok(reeve_set_block(live->world, (reeve_cell){0}, blocks[i]));
    Saved saved = saved_world(live);
    live_close(live);
    reeve_world_def def = def_with_own_map(live);
    live_open_with(live, &def, "");
    assert_int_equal(reeve_restore(live->world, saved.bytes, saved.size), REEVE_DATA_ERROR);
    assert_contains(reeve_error(live->world),
                    "holds a built-in map, but this world's map is the host's");
    saved_free(saved);
    live_close(live);
  }
}

// ---- The sources that a host keeps beside a save -----------------------------------------------

typedef struct File {
  const char *path, *text;
} File;

#define SAY(text)                                                                                  \
  "local reeve = require('reeve') reeve.on('start', function() print(" text ") error('here') end)"

static const File files[] = {
    {"folder/a.lua", "local word = require('word') " SAY("word")},
    {"folder/lib/word.lua", "return 'module'"},
    {"folder/gbk.lua", SAY("'\xc4\xe3\xba\xc3\xca\xc0\xbd\xe7'")},
    {"single.lua", "\xef\xbb\xbf" SAY("'single'")},
};
enum { FILE_COUNT = sizeof files / sizeof *files };

static void write_files(void) {
  assert_int_equal(mkdir("folder", 0700), 0);
  assert_int_equal(mkdir("folder/lib", 0700), 0);
  for (size_t i = 0; i < FILE_COUNT; i++) {
    FILE *file = fopen(files[i].path, "wb");
    assert_true(file && fputs(files[i].text, file) >= 0 && fclose(file) == 0);
  }
}

static void remove_files(void) {
  for (size_t i = 0; i < FILE_COUNT; i++)
    assert_int_equal(remove(files[i].path), 0);
  assert_int_equal(rmdir("folder/lib"), 0);
  assert_int_equal(rmdir("folder"), 0);
}

static void load_and_start(Live *live, const reeve_load_def *load) {
  reeve_world_def def = live_def(live);
  assert_ok(reeve_world_create(&def, &live->world));
  assert_ok(reeve_load(live->world, load));
  live_advance(live, 1);
}

static void start_from_disk(Live *live) {
  char home[4096];
  char scratch[] = "/tmp/reeve-sources-XXXXXX";
  assert_true(getcwd(home, sizeof home) && mkdtemp(scratch) && chdir(scratch) == 0);
  write_files();
  reeve_load_def load = reeve_load_defaults();
  load.mods = (const char *[]){"./single.lua", "folder/"};
  load.mod_count = 2;
  load_and_start(live, &load);
  remove_files();
  assert_true(chdir(home) == 0 && rmdir(scratch) == 0);
}

static void folders_single_files_and_gbk_load_from_their_sources_as_from_disk(void **state) {
  Live *live = *state;
  start_from_disk(live);
  assert_contains(live->log, "你好世界\nfolder/gbk.lua:1: here");
  reeve_source sources[FILE_COUNT];
  for (size_t i = 0; i < FILE_COUNT; i++)
    sources[i] = *reeve_source_at(live->world, i);
  assert_null(reeve_source_at(live->world, FILE_COUNT));

  Live *again = test_calloc(1, sizeof *again);
  reeve_load_def load = reeve_load_defaults();
  load.sources = sources;
  load.source_count = FILE_COUNT;
  load_and_start(again, &load);
  assert_string_equal(again->log, live->log);
  Saved saved = saved_world(live);
  assert_ok(try_saving(again, &saved));
  saved_free(saved);
  live_close(again);
  test_free(again);
}

static void the_sources_are_those_of_a_waiting_reload_but_not_of_a_refused_one(void **state) {
  Live *live = *state;
  live_open(live, "-- first");
  assert_int_equal(live_reload(live, "broken("), REEVE_SCRIPT_ERROR);
  assert_contains(reeve_source_at(live->world, 0)->text, "-- first");
  assert_ok(live_reload(live, "-- second"));
  assert_contains(reeve_source_at(live->world, 0)->text, "-- second");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LIVE_TEST(a_null_world_is_invalid),
      LIVE_TEST(a_world_needs_its_scripts_first),
      LIVE_TEST(null_pointers_are_invalid_and_cost_no_actor),
      LIVE_TEST(a_callback_is_refused_in_a_tick_a_save_and_a_restore),
      LIVE_TEST(saving_is_whole_or_fails),
      LIVE_TEST(restoring_is_whole_or_changes_nothing),
      LIVE_TEST(restoring_with_a_migration_is_whole_or_changes_nothing),
      LIVE_TEST(handing_over_is_whole_or_leaves_the_actor_on_its_map),
      LIVE_TEST(taking_over_is_whole_or_changes_nothing),
      LIVE_TEST(taking_over_with_a_migration_is_whole_or_changes_nothing),
      LIVE_TEST(a_village_on_the_hosts_map_is_kept),
      LIVE_TEST(a_built_in_map_is_refused_where_the_host_has_its_own),
      LIVE_TEST(folders_single_files_and_gbk_load_from_their_sources_as_from_disk),
      LIVE_TEST(the_sources_are_those_of_a_waiting_reload_but_not_of_a_refused_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
