// Reloads a running world's mods on SIGHUP and, with --watch, when they change.
#ifndef REEVE_CLI_RELOADING_H
#define REEVE_CLI_RELOADING_H

#include "cli/console.h"
#include "reeve.h"

// It needs only its world and its console set.
typedef struct Reloader {
  reeve_world *world;
  Console *console;
  uint64_t next_look_at;
  uint64_t reported_attempt;
} Reloader;

// Call it between ticks, as often as is convenient: it keeps its own time.
void reloader_attend(Reloader *reloader);

// Under --json, tells once how the latest reload ended. In words, the world's log tells of a swap.
void reloader_report(Reloader *reloader);

#endif
