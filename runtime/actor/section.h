// The actors in a snapshot, each in the slot that it had, with all that it has and is doing.
#ifndef REEVE_ACTOR_SECTION_H
#define REEVE_ACTOR_SECTION_H

#include "actor/actors.h"
#include "core/archive.h"

// Each gives its ticks left, so they mean the same in any world.
void write_cooldowns(Writer *writer, const Actor *actor, uint64_t now);
void read_cooldowns(Reader *reader, Actor *actor);

// One for each of the kind's attributes.
void read_attr_values(Reader *reader, const Kind *kind, double *values);

void write_actors(Writer *writer, const Actors *actors);

// Reads into an empty set. `kinds` and `intents` are declared as when the actors were written.
void read_actors(Reader *reader, Actors *actors, const Catalog *kinds, const Catalog *intents);

#endif
