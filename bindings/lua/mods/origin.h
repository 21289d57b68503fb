// Where a world's scripts come from: a copy of the host's latest def, and the watch on its files.
#ifndef REEVE_LUA_MODS_ORIGIN_H
#define REEVE_LUA_MODS_ORIGIN_H

#include "core/arena.h"
#include "lua/mods/watch.h"

typedef struct Origin {
  Arena arena;
  reeve_load_def def;
  Watch watch;
} Origin;

// Checks and copies a host's def, which may be null.
reeve_status origin_create(Context *context, const reeve_load_def *def, Origin **created);

// Accepts null.
void origin_free(Origin *origin);

#endif
