// One actor's decision, and the Running behaviour's end.
#ifndef REEVE_SELECTOR_DECIDE_H
#define REEVE_SELECTOR_DECIDE_H

#include "selector/recorder.h"
#include "selector/starvation.h"
#include "utility/scorer.h"

// The parts of a world that deciding needs.
typedef struct Decider {
  Actors *actors;
  Supervisor *supervisor;
  Scorer *scorer;
  Recorder recorder;
  Starvation starvation;
} Decider;

// The actor's kind has a selector.
void decide(Decider *decider, Actor *actor);

// Whether deciding would ask nobody and change nothing, until something wakes the actor.
bool has_nothing_to_decide(const Actor *actor);

// Whether has_nothing_to_decide() must answer the same under both, so that a reload from one to the
// other need wake nobody. It compares all that the answer depends on. Either may be null.
bool selectors_rest_alike(const Selector *a, const Selector *b);

// Tells the Running behaviour, if there is one, that it no longer is.
void end_running(Decider *decider, Actor *actor, Symbol reason);

// The kind of a player's intent that came after `oldest`, and that `behavior` holds up.
Symbol find_newer_request(const Actor *actor, Symbol behavior, const Intent *oldest);

#endif
