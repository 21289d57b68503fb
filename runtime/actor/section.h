// The actors in a snapshot, each in the slot that it had, with all that it has and is doing.
#ifndef REEVE_ACTOR_SECTION_H
#define REEVE_ACTOR_SECTION_H

#include "actor/actors.h"
#include "save/archive.h"

void write_actors(Writer *writer, const Actors *actors);

// Reads into an empty set. `kinds` and `intents` are declared as when the actors were written.
void read_actors(Reader *reader, Actors *actors, const Catalog *kinds, const Catalog *intents);

#endif
