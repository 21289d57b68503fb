// An actor's decision with one utility set.
#ifndef REEVE_UTILITY_THINK_H
#define REEVE_UTILITY_THINK_H

#include "utility/scorer.h"

// If a decision is due, scores the set, picks a pair and runs its action, all on behalf of
// `agency`. Returns whether it decided.
bool think(Scorer *scorer, Actor *actor, const Utility *utility, Agency *agency);

#endif
