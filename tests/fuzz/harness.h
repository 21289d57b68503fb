// What libFuzzer calls, around the one reader that each target names.
#ifndef REEVE_FUZZ_HARNESS_H
#define REEVE_FUZZ_HARNESS_H

#include "reeve.h"
#include "save/envelope.h"

// Each NAME_fuzz.c defines these two.
extern const Cargo fuzzed_cargo;
reeve_status read_fuzzed(reeve_world *world, const void *bytes, size_t size);

// NOLINTBEGIN(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
// NOLINTEND(readability-identifier-naming)

#endif
