// What an actor remembers of one utility set: its present option, its wait, and its last scores.
#ifndef REEVE_UTILITY_MIND_H
#define REEVE_UTILITY_MIND_H

#include "core/archive.h"
#include "utility/grounds.h"

// The contents of one of an actor's `minds`.
typedef struct Mind {
  const Formula *formula; // A reference, if the last decision was made by one.
  Symbol utility;
  Symbol option; // Null if it picked nothing.
  reeve_actor target;
  double score;
  uint64_t tick;
  uint64_t holds_until;
  uint32_t reading_count;
  uint16_t standing_count;
  bool must_rethink;
  _Alignas(double) char grounds[]; // See grounds.h.
} Mind;

static inline Mind *mind_in(const Attachment *attachment) {
  return (Mind *)(void *)attachment->bytes;
}

// Null before the actor's first decision with that set.
static inline Mind *find_mind(const Actor *actor, Symbol utility) {
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
    if (mind_in(attachment)->utility == utility)
      return mind_in(attachment);
  return NULL;
}

// Both find or add a mind, and give it the grounds of a decision. The rest of it stays as it was.
reeve_status keep_scores(Context *context, Actor *actor, Symbol utility, Scores scores,
                         Mind **mind);
reeve_status keep_facts(Context *context, Actor *actor, const Utility *utility,
                        const Worksheet *sheet, Mind **mind);

// Ends every wait, so that each of the actor's sets decides at its next chance.
void minds_rethink(Actor *actor);

// Leaves the actor as if none of its sets had ever decided.
void minds_clear(Context *context, Actor *actor);

// Every actor forgets a set that is no more.
void minds_drop(Actors *actors, Symbol utility);

// Each living actor's minds, in a snapshot whose actors have been written or read.
void write_minds(Writer *writer, const Actors *actors);
void read_minds(Reader *reader, Actors *actors);

// What minds_explain() lends out. It needs nothing set.
typedef struct ExplainedMinds {
  ARRAY(reeve_choice) choices;
  ARRAY(reeve_score) scores;
  ARRAY(reeve_reading) readings;
} ExplainedMinds;

reeve_status minds_explain(Context *context, const Actor *actor, ExplainedMinds *explained);

void explained_minds_free(Context *context, ExplainedMinds *explained);

#endif
