// Saving, reopening and handing over, for the worlds of live.h.
#ifndef REEVE_TESTS_SAVED_H
#define REEVE_TESTS_SAVED_H

#include "live.h"

// A copy of what a world lent. A test that passes must free it.
typedef struct Saved {
  char *bytes;
  size_t size;
} Saved;

Saved saved_copy(const void *bytes, size_t size);
Saved saved_world(Live *live);
Saved saved_actor(Live *live, reeve_actor actor);
Saved saved_file(const char *path);
void saved_free(Saved saved);

uint64_t live_hash(const Live *live);
reeve_actor live_actor(const Live *live, uint64_t number);

// Saves and closes the world, and restores it into a new one, which has an empty log.
void live_reopen(Live *live, const char *script);
void live_reopen_with(Live *live, const reeve_world_def *def, const char *script);

// As live_reopen(), but the new world must refuse the snapshot and stay as it was.
void live_expect_refusal_to_reopen(Live *live, const char *script, reeve_status status,
                                   const char *cause);

// Pieces of a script. A world runs the first in tick 1, and the second in tick 2.
#define AT_START(code) "reeve.on('start', function() " code " end) "
#define IN_TICK_2(code) "reeve.every(2, function() if world:now() == 2 then " code " end end) "

// Runs tick 1, reopens under `later`, runs tick 2, and checks all that was logged since opening.
void live_expect_after_reopening(Live *live, const char *earlier, const char *later,
                                 const char *log);

#endif
