// Moves actors' attribute values to the places that new declarations give them.
#ifndef REEVE_ACTOR_RELAYOUT_H
#define REEVE_ACTOR_RELAYOUT_H

#include "actor/actors.h"
#include "base/catalog.h"

// Lays each actor's values out for its kind in `next_kinds`, or fails and changes nothing. A new
// attribute gets its default, and a kept one is clamped. No value may be read until the caller has
// pointed the populations at those kinds.
reeve_status relayout_attrs(Actors *actors, const Catalog *next_kinds);

#endif
