// Fuzzes the reader of snapshots.
#include "harness.h"

const Cargo fuzzed_cargo = CARGO_SNAPSHOT;

reeve_status read_fuzzed(reeve_world *world, const void *bytes, size_t size) {
  return reeve_restore(world, bytes, size);
}
