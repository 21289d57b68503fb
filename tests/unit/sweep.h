// Runs a scenario again and again, with the allocator failing at each allocation in turn.
#ifndef REEVE_TESTS_SWEEP_H
#define REEVE_TESTS_SWEEP_H

#include "fingerprint.h"
#include "ledger.h"

typedef struct Trial {
  Ledger ledger;
  reeve_world *world;
  bool has_diverged; // A failure inside a tick has rightly changed how the scenario goes.
} Trial;

// Returns false if it had to stop for want of memory.
typedef bool Scenario(Trial *trial);

// Makes a call that must succeed, or fail for want of memory and change nothing. Then it is made
// again, unless memory stays short: in that case the calling function returns false.
#define MUST(trial, call)                                                                          \
  for (uint64_t before = fingerprint((trial)->world); was_refused(trial, call, before);)           \
    if ((trial)->ledger.keeps_failing)                                                             \
  return false

bool was_refused(Trial *trial, reeve_status status, uint64_t before);

// A tick runs, whatever it returns.
void tick_regardless(Trial *trial);

// No trial may leak, and one that has not diverged must end as the one without a failure does.
void sweep(Scenario *scenario, bool keeps_failing, size_t stride);

// For a scenario with scripts. Loading allocates so often that it is sampled, while the second
// fails every allocation of `play` and none of `load`.
void sweep_from_load(Scenario *load, Scenario *play, bool keeps_failing, size_t stride);
void sweep_after_load(Scenario *load, Scenario *play, bool keeps_failing);

#endif
