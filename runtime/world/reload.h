// A reload, from the moment that its ruleset is built until it is swapped in or refused.
#ifndef REEVE_WORLD_RELOAD_H
#define REEVE_WORLD_RELOAD_H

#include "world/world.h"

typedef struct Reload {
  reeve_reload_report report;
  Arena arena; // The report's texts.
  ARRAY(const char *) notes;
  Ruleset *ruleset; // While it waits.
} Reload;

// Adds a line to the report. Short of memory the line is left out.
void reload_note(Reload *reload, const char *format, ...) PRINTF_LIKE(2, 3);

// The first step of a tick. Returns whether new code was swapped in.
bool apply_waiting_reload(reeve_world *world);

void free_reloads(reeve_world *world);

// Makes a ruleset the one that runs. The caller keeps the one that ran before.
void run_ruleset(reeve_world *world, Ruleset *ruleset);

// ---- Fitting the state to the reload's ruleset -------------------------------------------------

// Fails if the state holds what the new ruleset cannot take.
reeve_status check_fit(const reeve_world *world, const Ruleset *next);

// Ends, while their code is still there, the Running behaviours that are losing their slot.
void end_removed_behaviors(reeve_world *world, const Ruleset *next);

// Fits the state and runs the new ruleset, or fails and changes nothing.
reeve_status swap_ruleset(reeve_world *world, Reload *reload);

// ---- Migrations --------------------------------------------------------------------------------

bool has_new_migrations(const State *state, const Ruleset *ruleset);

// Runs those of the running ruleset that the state has not seen. A failure leaves it half changed.
reeve_status run_new_migrations(reeve_world *world, Reload *reload);

#endif
