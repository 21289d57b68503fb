// The bits of a reeve_actor: from the lowest, its slot, the slot's generation and its world's tag.
// The tag comes from an address. It catches ids of other worlds, and must reach nothing else.
#ifndef REEVE_CORE_ACTOR_ID_H
#define REEVE_CORE_ACTOR_ID_H

#include "reeve.h"

// Slot and generation make the number. At 39 bits it is exact as a double, and fits LuaJIT's light
// userdata without allocating.
enum { SLOT_BITS = 22, NUMBER_BITS = 39 };

#define NUMBER_MASK ((UINT64_C(1) << NUMBER_BITS) - 1)
#define SLOT_MASK ((UINT64_C(1) << SLOT_BITS) - 1)

static inline uint64_t number_of(reeve_actor actor) {
  return actor.id & NUMBER_MASK;
}

static inline uint32_t slot_of(reeve_actor actor) {
  return (uint32_t)(actor.id & SLOT_MASK);
}

#endif
