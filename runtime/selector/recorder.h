// Writes down each decision as it is made, and keeps every actor's last one, packed.
#ifndef REEVE_SELECTOR_RECORDER_H
#define REEVE_SELECTOR_RECORDER_H

#include "core/archive.h"
#include "selector/selector.h"

typedef struct Verdict {
  uint64_t tick;
  Symbol completed, guard, winner;
  uint8_t outcome;
  bool raised_idle;
} Verdict;

// A recorder needs only its context set.
typedef struct Recorder {
  Context *context;
  ARRAY(char) steps; // Of the decision under way.
  // What recorder_explain() lends out.
  reeve_decision explained;
  ARRAY(reeve_step) explained_steps;
  ARRAY(char) explained_bytes;
} Recorder;

static inline void recorder_begin(Recorder *recorder) {
  recorder->steps.count = 0;
}

// Short of memory, these two leave the record incomplete or old. The decision itself stands.
reeve_status recorder_add(Recorder *recorder, reeve_step step);
reeve_status recorder_commit(Recorder *recorder, Actor *actor, const Verdict *verdict);

// Null before the actor's first decision.
static inline const Verdict *last_verdict(const Actor *actor) {
  return actor->last_decision ? (const Verdict *)(const void *)actor->last_decision->bytes : NULL;
}

reeve_status recorder_explain(Recorder *recorder, const Actor *actor, reeve_decision **decision);

// Each living actor's last decision, in a snapshot whose actors have been written or read.
void write_decisions(Writer *writer, const Actors *actors);
void read_decisions(Reader *reader, Actors *actors);

void recorder_free(Recorder *recorder);

#endif
