// The allocator of a world whose host lends none.
#include "testing.h"

#include "base/random.h"
#include "core/slabs.h"

#include <string.h>

enum { BLOCKS = 4000 };

typedef struct Block {
  unsigned char *bytes;
  size_t size;
} Block;

// Each block is filled with its own mark, which an overlap or a lost byte would spoil.
static void resize(Slabs *slabs, Block *blocks, size_t index, size_t size) {
  Block *block = &blocks[index];
  unsigned char marks[2 * LARGEST_IN_SLAB];
  memset(marks, (int)(index % 251), sizeof marks);
  if (block->size > 0)
    assert_int_equal(memcmp(block->bytes, marks, block->size), 0);
  size_t kept = size < block->size ? size : block->size;
  *block = (Block){slabs_reallocate(slabs, block->bytes, block->size, size), size};
  assert_int_equal(block->bytes != NULL, size > 0);
  assert_int_equal((uintptr_t)block->bytes % _Alignof(max_align_t), 0);
  if (!block->bytes)
    return;
  assert_int_equal(memcmp(block->bytes, marks, kept), 0);
  memcpy(block->bytes, marks, size);
}

static void blocks_keep_their_bytes_and_leave_nothing_behind(void **state) {
  (void)state;
  Slabs slabs = {0};
  Block blocks[BLOCKS] = {0};
  RandomStream random = random_seeded(1);
  for (int round = 0; round < 20 * BLOCKS; round++) {
    size_t size = random_up_to(&random, round % 2 ? 64 : 2 * LARGEST_IN_SLAB);
    resize(&slabs, blocks, random_up_to(&random, BLOCKS - 1), round % 5 ? size : 0);
  }
  assert_true(slabs.in_use >= SLAB_CLASSES);
  for (size_t i = 0; i < BLOCKS; i++)
    resize(&slabs, blocks, i, 0);
  assert_int_equal(slabs.in_use, 0);
  assert_null(slabs.spare);
}

static void freed_blocks_are_used_again(void **state) {
  (void)state;
  Slabs slabs = {0};
  Block blocks[BLOCKS] = {0};
  for (size_t i = 0; i < BLOCKS; i++)
    resize(&slabs, blocks, i, 100);
  size_t slabs_needed = slabs.in_use;
  for (size_t i = 0; i < BLOCKS; i += 2)
    resize(&slabs, blocks, i, 0);
  for (size_t i = 0; i < BLOCKS; i += 2)
    resize(&slabs, blocks, i, 100);
  assert_int_equal(slabs.in_use, slabs_needed);
  for (size_t i = 0; i < BLOCKS; i++)
    resize(&slabs, blocks, i, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_keep_their_bytes_and_leave_nothing_behind),
      cmocka_unit_test(freed_blocks_are_used_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
