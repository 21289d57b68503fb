// A world whose one mod is held in memory and can be reloaded, with its log kept for inspection.
#ifndef REEVE_TESTS_LIVE_H
#define REEVE_TESTS_LIVE_H

#include "ledger.h"
#include "testing.h"

typedef struct Live {
  Ledger ledger; // First, for ledger_allocate().
  reeve_world *world;
  char log[1 << 16]; // Each line ends with a newline.
} Live;

// A test whose state is a Live without a world.
#define LIVE_TEST(test) cmocka_unit_test_setup_teardown(test, live_setup, live_teardown)
int live_setup(void **state);
int live_teardown(void **state);

reeve_world_def live_def(Live *live);

// Scripts begin with the locals `reeve` and `world` defined, on the same line.
void live_open_with(Live *live, const reeve_world_def *def, const char *script);
void live_open(Live *live, const char *script);
reeve_status live_reload(Live *live, const char *script);

// Checks that nothing has leaked.
void live_close(Live *live);

void live_advance(Live *live, int ticks);

// Reloads, and runs the tick that swaps the code in.
void live_swap(Live *live, const char *script);

// Checks that the next tick refuses a reload for `cause`, and that the generation stays.
void live_expect_refusal_at_swap(Live *live, const char *script, const char *cause);

reeve_actor live_spawn(Live *live, const char *kind);
double live_attr(Live *live, reeve_actor actor, const char *attr);

size_t live_count_logged(const Live *live, const char *text);

// The first village, which must exist.
reeve_village_info live_village(const Live *live);

// Of the latest tick; null if there is none.
const reeve_event *live_event(const Live *live, const char *name);

#endif
