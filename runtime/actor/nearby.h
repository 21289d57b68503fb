// Lists actors, by where they are or by their kind.
#ifndef REEVE_ACTOR_NEARBY_H
#define REEVE_ACTOR_NEARBY_H

#include "actor/actors.h"
#include "core/search.h"

typedef ARRAY(FoundActor) FoundActors;

// `kind` and `tag` are those of the checked search, resolved; either may be null.
reeve_status find_nearby(const Actors *actors, ActorSearch *search, const Kind *kind, Symbol tag,
                         FoundActors *found);

// In spawn order. A null `kind` means all.
reeve_status find_of_kind(const Actors *actors, const Kind *kind, FoundActors *found);

#endif
