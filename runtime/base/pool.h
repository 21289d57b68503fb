// Blocks of one size that come and go often. Freed ones are kept for reuse.
#ifndef REEVE_BASE_POOL_H
#define REEVE_BASE_POOL_H

#include "core/arena.h"

#include <string.h>

typedef struct Pool {
  Arena arena;
  void *first_free;
} Pool;

// Null, with the error recorded, when memory is out. The block's contents are undefined.
static inline void *pool_take(Pool *pool, size_t size) {
  void *block = pool->first_free;
  if (!block)
    return arena_allocate(&pool->arena, size);
  memcpy(&pool->first_free, block, sizeof block);
  return block;
}

static inline void pool_return(Pool *pool, void *block) {
  memcpy(block, &pool->first_free, sizeof block);
  pool->first_free = block;
}

#endif
