// An actor's decision with one utility set.
#ifndef REEVE_UTILITY_THINK_H
#define REEVE_UTILITY_THINK_H

#include "utility/scorer.h"

// If a decision is due, scores the set, picks a pair and runs its action, all on behalf of
// `agency`. Returns whether it decided.
bool think(Scorer *scorer, Actor *actor, const Utility *utility, Agency *agency);

// Whether the set has no need of the actor before its next turn.
bool can_wait_for_turn(const Utility *utility, const Actor *actor);

// Whether two versions of a set need an actor in the same ticks.
bool sets_are_due_alike(const Utility *a, const Utility *b);

#endif
