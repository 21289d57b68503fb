// The shapes of considerations' curves. A curve that is a script's function is sampled in a world
// of its own with the same scripts, so that looking cannot disturb the real one.
#ifndef REEVE_INSPECTOR_CURVES_H
#define REEVE_INSPECTOR_CURVES_H

#include <jansson.h>

#include "reeve.h"

// Zeroed, it has none.
typedef struct Curves {
  uint64_t generation, digest; // Of the scripts that were sampled.
  json_t *by_name;
  reeve_world *stand_in;
} Curves;

// Forgets the shapes if the world runs other scripts by now. Call it before asking for any.
void curves_follow(Curves *curves, const reeve_world *world);

// The values at even steps from 0 to 1, or a JSON null if the function fails. Borrowed.
json_t *curves_shape(Curves *curves, reeve_world *world, const char *consideration);

void curves_forget(Curves *curves);

#endif
