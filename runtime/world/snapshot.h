// The core's whole state as a stream of values, and back.
#ifndef REEVE_WORLD_SNAPSHOT_H
#define REEVE_WORLD_SNAPSHOT_H

#include "save/archive.h"
#include "world/world.h"

void write_state(Writer *writer, const State *state);

// Reads into a new state, under the ruleset that it was written under.
void read_state(Reader *reader, State *state, const Ruleset *ruleset);

// A second state that is equal to the world's, and shares nothing with it.
reeve_status copy_state(reeve_world *world, State **copy);

#endif
