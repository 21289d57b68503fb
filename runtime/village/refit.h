// Fits villages to a new ruleset's customs.
#ifndef REEVE_VILLAGE_REFIT_H
#define REEVE_VILLAGE_REFIT_H

#include "village/villages.h"

// The villages have their new customs, and the map its new blocks. It cannot fail, and it does
// nothing unless the customs differ from those `before`.
void villages_refit(Villages *villages, const Customs *before);

// Makes dwellers of just those actors whose kind says so, if `needs_census`. Short of memory it
// goes on in the next tick.
void take_census_if_needed(Villages *villages);

#endif
