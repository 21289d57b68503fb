// Every function of reeve.h that returns a status, under an allocator that fails.
#include "scene.h"

// A tick runs whatever it returns, and a hand-over's change of map stands.
static bool changes_even_if_it_fails(const ApiFunction *function) {
  return is_named(function, "reeve_tick") || is_named(function, "reeve_hand_over");
}

static void judge_shortage(Scene *scene, const ApiFunction *function, reeve_status status,
                           uint64_t before) {
  const char *message = scene_message(scene, function, &scene->arguments);
  if (status != REEVE_NO_MEMORY || !scene->ledger.refusals || !strstr(message, "out of memory"))
    fail_now("%s gave \"%s: %s\"\n", function->name, reeve_status_text(status), message);
  if (!changes_even_if_it_fails(function) && scene_digest(scene) != before)
    fail_now("%s found no memory, but changed the world\n", function->name);
  assert_ok(function->call(&scene->arguments));
}

// Fails the call's allocation number `at`, if that is not 0. Returns how many it asked for.
static size_t call_short_of_memory(const ApiFunction *function, size_t at, bool keeps_failing) {
  Scene scene;
  scene_prepare(&scene);
  scene_open_for(&scene, function);
  if (is_named(function, "reeve_tick"))
    assert_ok(reeve_emit(scene.arguments.world, "ore", &scene.arguments.record));
  uint64_t before = scene_digest(&scene);
  scene_forget_messages(&scene);
  Ledger *ledger = &scene.ledger;
  ledger->requests = 0;
  ledger->fail_at = at;
  ledger->keeps_failing = keeps_failing;
  reeve_status status = function->call(&scene.arguments);
  size_t requests = ledger->requests;
  ledger_stop_failing(ledger);
  if (status != REEVE_OK)
    judge_shortage(&scene, function, status, before);
  if (function->effect == MAKES_A_WORLD)
    scene.arguments.world = scene.result.world;
  if (is_named(function, "reeve_world_destroy"))
    scene.arguments.world = NULL;
  if (reeve_now(scene.arguments.world) > 0)
    assert_ok(reeve_tick(scene.arguments.world));
  scene_close(&scene);
  return requests;
}

typedef struct Share {
  size_t first, stride;
} Share;

// Each trial loads the scripts, so a call that allocates often is only sampled. With
// REEVE_TEST_ALLOCATION_SHARE at 1/3, 2/3 and 3/3, three runs leave out no allocation.
static Share share_of(size_t requests) {
  enum { MOST_TRIALS = 24 };
  const char *text = getenv("REEVE_TEST_ALLOCATION_SHARE");
  if (!text)
    return (Share){1, requests / MOST_TRIALS + 1};
  char *rest;
  size_t first = strtoul(text, &rest, 10);
  size_t stride = *rest == '/' ? strtoul(rest + 1, NULL, 10) : 0;
  if (first < 1 || first > stride)
    fail_now("\"%s\" is no share, such as 2/3\n", text);
  return (Share){first, stride};
}

static void a_call_without_memory_says_so_changes_nothing_and_can_be_made_again(void **state) {
  (void)state;
  for (const ApiFunction *function = api_functions; function->call; function++) {
    size_t requests = call_short_of_memory(function, 0, false);
    Share share = share_of(requests);
    for (size_t at = share.first; at <= requests; at += share.stride) {
      call_short_of_memory(function, at, false);
      call_short_of_memory(function, at, true);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_call_without_memory_says_so_changes_nothing_and_can_be_made_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
