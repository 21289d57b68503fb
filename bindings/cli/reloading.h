// Reloads a running world's mods on SIGHUP and, with --watch, when they change.
#ifndef REEVE_CLI_RELOADING_H
#define REEVE_CLI_RELOADING_H

#include "cli/console.h"
#include "cli/keeper.h"

// It needs only its world, its console and its keeper set.
typedef struct Reloader {
  reeve_world *world;
  Console *console;
  Keeper *keeper;
  uint64_t next_look_at;
  uint64_t reported_attempt;
} Reloader;

// Reads the mods again now. Their swap comes with the next tick.
bool reloader_reload(Reloader *reloader, Problem *problem);

// Call it between ticks, as often as is convenient: it keeps its own time.
void reloader_attend(Reloader *reloader);

// Under --json, tells once how the latest reload ended. In words, the world's log tells of a swap.
void reloader_report(Reloader *reloader);

#endif
