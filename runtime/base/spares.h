// Blocks of one size that come and go in bursts. Unlike a pool's, each is an allocation of its own,
// so that what a burst has left behind can be given back.
#ifndef REEVE_BASE_SPARES_H
#define REEVE_BASE_SPARES_H

#include "core/context.h"

#include <string.h>

// It needs only the first two set.
typedef struct Spares {
  Context *context;
  size_t block_size;
  void *first;
  size_t count;
  size_t least_count; // Since the last shedding.
} Spares;

// Null, with the error recorded, when memory is out. The block's contents are undefined.
static inline void *spares_take(Spares *spares) {
  void *block = spares->first;
  if (!block)
    return allocate(spares->context, spares->block_size);
  memcpy((void *)&spares->first, block, sizeof block);
  if (--spares->count < spares->least_count)
    spares->least_count = spares->count;
  return block;
}

static inline void spares_return(Spares *spares, void *block) {
  memcpy(block, (const void *)&spares->first, sizeof block);
  spares->first = block;
  spares->count++;
}

// Frees as many as have lain unused since the last call, short of a small reserve.
void spares_shed(Spares *spares);

// Every block must have been returned.
void spares_free(Spares *spares);

#endif
