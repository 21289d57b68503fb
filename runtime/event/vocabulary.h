// The names that the core itself uses, interned once for each world.
#ifndef REEVE_EVENT_VOCABULARY_H
#define REEVE_EVENT_VOCABULARY_H

#include "core/symbol.h"

#define BUILT_IN_EVENTS(X)                                                                         \
  X(start)                                                                                         \
  X(reload)                                                                                        \
  X(spawn)                                                                                         \
  X(despawn)                                                                                       \
  X(action)                                                                                        \
  X(action_done)                                                                                   \
  X(action_cancelled)                                                                              \
  X(intent_dropped)                                                                                \
  X(arrived)                                                                                       \
  X(attr_changed)                                                                                  \
  X(option_changed)                                                                                \
  X(idle)

#define EXIT_REASONS(X)                                                                            \
  X(finished) X(failed) X(interrupted) X(guard) X(map_change) X(removed) X(fault)

#define OTHER_WORDS(X) X(walk) X(air) X(stone)

#define VOCABULARY(X) BUILT_IN_EVENTS(X) EXIT_REASONS(X) OTHER_WORDS(X)

typedef struct Vocabulary {
#define DECLARE_WORD(word) Symbol word;
  VOCABULARY(DECLARE_WORD)
#undef DECLARE_WORD
} Vocabulary;

reeve_status vocabulary_intern(Vocabulary *words, Symbols *symbols);

#endif
