// What the narration remembers about actors, whom the world may have freed by the time it speaks.
#ifndef REEVE_CLI_ROSTER_H
#define REEVE_CLI_ROSTER_H

#include "reeve.h"

typedef struct roster_entry {
  uint64_t number;
  bool is_walking;
  char kind[];
} roster_entry;

// A zeroed roster is empty.
typedef struct actor_roster {
  void *tree;
} actor_roster;

// Null if the actor is not on the roster.
roster_entry *roster_find(const actor_roster *roster, reeve_actor actor);

// Does nothing if the actor is on it already.
void roster_add(actor_roster *roster, reeve_actor actor, const char *kind);

void roster_remove(actor_roster *roster, reeve_actor actor);
void roster_clear(actor_roster *roster);

#endif
