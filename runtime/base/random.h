// A world's random stream: SplitMix64, whose whole state is one counter.
#ifndef REEVE_BASE_RANDOM_H
#define REEVE_BASE_RANDOM_H

#include "core/hash.h"

typedef struct RandomStream {
  uint64_t counter;
} RandomStream;

static inline RandomStream random_seeded(uint64_t seed) {
  return (RandomStream){hash_integer(seed)};
}

static inline uint64_t random_bits(RandomStream *stream) {
  stream->counter += 0x9e3779b97f4a7c15U;
  return hash_integer(stream->counter);
}

// Uniform in [0, 1).
static inline double random_fraction(RandomStream *stream) {
  return (double)(random_bits(stream) >> 11) * 0x1p-53;
}

// Uniform in [0, most].
static inline uint64_t random_up_to(RandomStream *stream, uint64_t most) {
  uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0;
  uint64_t drawn = random_bits(stream) & mask;
  while (drawn > most)
    drawn = random_bits(stream) & mask;
  return drawn;
}

#endif
