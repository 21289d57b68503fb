// Fuzzes the reader of hand-overs.
#include "harness.h"

const Cargo fuzzed_cargo = CARGO_ACTOR;

reeve_status read_fuzzed(reeve_world *world, const void *bytes, size_t size) {
  return reeve_take_over(world, bytes, size, -20, 0, 1, NULL);
}
