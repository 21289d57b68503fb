// What a world does not keep for itself: its latest log lines, and watched actors' past decisions.
#ifndef REEVE_INSPECTOR_HISTORY_H
#define REEVE_INSPECTOR_HISTORY_H

#include <jansson.h>

#include "reeve.h"

enum { MOST_WATCHED = 8 };

typedef struct Watched {
  uint64_t actor; // Its number; 0 if the place is free.
  json_t *decisions;
} Watched;

// Zeroed, it is empty.
typedef struct History {
  Watched watched[MOST_WATCHED];
  size_t next_place;
  uint64_t tick;             // The latest that was noted.
  json_t *faults, *messages; // Apart, so that a talkative script cannot push a fault out.
} History;

// The actor's decisions, oldest first. It is watched from now on, in the place of an earlier one.
json_t *history_watch(History *history, reeve_world *world, uint64_t actor);

void history_note_tick(History *history, reeve_world *world);
void history_note_log(History *history, uint64_t tick, reeve_log_level level, const char *text);
void history_forget_after(History *history, uint64_t tick);
void history_free(History *history);

#endif
