// Grows arrays by doubling.
#include "core/array.h"

#include <stdlib.h>
#include <string.h>

reeve_status array_grow(Context *context, void *items, size_t *capacity, size_t needed,
                        size_t item_size) {
  if (needed > SIZE_MAX / 4 / item_size)
    return out_of_memory(context);
  size_t grown = *capacity ? *capacity : 4;
  while (grown < needed)
    grown *= 2;

  char *block;
  memcpy(&block, items, sizeof block);
  block = reallocate(context, block, *capacity * item_size, grown * item_size);
  if (!block)
    return out_of_memory(context);
  memset(block + *capacity * item_size, 0, (grown - *capacity) * item_size);
  memcpy(items, &block, sizeof block);
  *capacity = grown;
  return REEVE_OK;
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
  if (count > 1)
    qsort(items, count, item_size, compare);
}
