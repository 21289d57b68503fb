// The fixture for tests of saves and hand-overs.
#include "saved.h"

#include <stdio.h>

Saved saved_copy(const void *bytes, size_t size) {
  return (Saved){memcpy(test_malloc(size), bytes, size), size};
}

Saved saved_world(Live *live) {
  const void *bytes;
  size_t size;
  assert_ok(reeve_save(live->world, &bytes, &size));
  return saved_copy(bytes, size);
}

Saved saved_actor(Live *live, reeve_actor actor) {
  const void *bytes;
  size_t size;
  assert_ok(reeve_hand_over(live->world, actor, &bytes, &size));
  return saved_copy(bytes, size);
}

Saved saved_file(const char *path) {
  char bytes[1 << 16];
  FILE *file = fopen(path, "rb");
  if (!file)
    fail_now("cannot open %s: run the test from the top of the repository\n", path);
  size_t size = fread(bytes, 1, sizeof bytes, file);
  assert_int_equal(fclose(file), 0);
  assert_in_range(size, 1, sizeof bytes - 1);
  return saved_copy(bytes, size);
}

void saved_free(Saved saved) {
  test_free(saved.bytes);
}

uint64_t live_hash(const Live *live) {
  uint64_t hash;
  assert_ok(reeve_hash(live->world, &hash));
  return hash;
}

reeve_actor live_actor(const Live *live, uint64_t number) {
  reeve_actor actor = reeve_find_by_number(live->world, number);
  assert_int_not_equal(actor.id, 0);
  return actor;
}

void live_reopen_with(Live *live, const reeve_world_def *def, const char *script) {
  Saved saved = saved_world(live);
  live_close(live);
  live_open_with(live, def, script);
  if (reeve_restore(live->world, saved.bytes, saved.size) != REEVE_OK)
    fail_now("%s\n", reeve_error(live->world));
  saved_free(saved);
}

void live_reopen(Live *live, const char *script) {
  reeve_world_def def = live_def(live);
  live_reopen_with(live, &def, script);
}

void live_expect_refusal_to_reopen(Live *live, const char *script, reeve_status status,
                                   const char *cause) {
  Saved saved = saved_world(live);
  live_close(live);
  live_open(live, script);
  live_advance(live, 3);
  Saved before = saved_world(live);
  assert_int_equal(reeve_restore(live->world, saved.bytes, saved.size), status);
  assert_contains(reeve_error(live->world), cause);
  Saved after = saved_world(live);
  assert_int_equal(after.size, before.size);
  assert_memory_equal(after.bytes, before.bytes, before.size);
  saved_free(saved);
  saved_free(before);
  saved_free(after);
}

void live_expect_after_reopening(Live *live, const char *earlier, const char *later,
                                 const char *log) {
  live_open(live, earlier);
  live_advance(live, 1);
  live_reopen(live, later);
  live_advance(live, 1);
  assert_string_equal(live->log, log);
}
