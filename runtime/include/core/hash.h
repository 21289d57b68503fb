// Hashes that are the same in every process. None resists an attacker.
#ifndef REEVE_CORE_HASH_H
#define REEVE_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

// The finaliser of SplitMix64: each input bit reaches every output bit.
static inline uint64_t hash_integer(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31);
}

// The exception: it differs between processes, so it may only find a place in a cache.
static inline size_t hash_address(const void *address, unsigned bits) {
  return (size_t)((uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

// 64-bit FNV-1a.
static inline uint64_t hash_bytes(const void *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
  return hash;
}

#endif
