// The world that the fuzzers read into and that their seeds come from.
#ifndef REEVE_FUZZ_SAMPLER_H
#define REEVE_FUZZ_SAMPLER_H

#include "reeve.h"

// Aborts with the world's error unless the status is REEVE_OK.
void sampler_check(const reeve_world *world, reeve_status status);

// With `is_edited` its scripts have changed since the seeds were made, and bring a migration.
reeve_world *sampler_open(bool is_edited);

void sampler_advance(reeve_world *world, int ticks);

#endif
