// A hash table of doubly linked lists, threaded through the slots themselves.
#include "space/grid.h"

#include "core/hash.h"

static uint32_t *bucket_of(const Grid *grid, int32_t square_x, int32_t square_z) {
  uint64_t hash = hash_integer((uint64_t)(uint32_t)square_x << 32 | (uint32_t)square_z);
  return &grid->buckets[hash & (grid->bucket_count - 1)];
}

static void link_slot(Grid *grid, uint32_t slot, int32_t square_x, int32_t square_z) {
  uint32_t *first = bucket_of(grid, square_x, square_z);
  grid->links.items[slot] = (GridLink){square_x, square_z, 0, *first};
  if (*first)
    grid->links.items[*first].previous = slot;
  *first = slot;
}

static void relink_from(Grid *grid, const uint32_t *old_buckets, size_t old_count) {
  for (size_t i = 0; i < old_count; i++)
    for (uint32_t slot = old_buckets[i]; slot;) {
      GridLink link = grid->links.items[slot];
      link_slot(grid, slot, link.square_x, link.square_z);
      slot = link.next;
    }
}

reeve_status grid_reserve(Context *context, Grid *grid, uint32_t slot) {
  TRY(ARRAY_RESERVE(context, &grid->links, slot + (size_t)1));
  if (grid->bucket_count >= grid->links.capacity)
    return REEVE_OK;
  uint32_t *buckets = allocate(context, grid->links.capacity * sizeof(uint32_t));
  if (!buckets)
    return REEVE_NO_MEMORY;
  uint32_t *old_buckets = grid->buckets;
  size_t old_count = grid->bucket_count;
  grid->buckets = buckets;
  grid->bucket_count = grid->links.capacity;
  relink_from(grid, old_buckets, old_count);
  deallocate(context, old_buckets, old_count * sizeof(uint32_t));
  return REEVE_OK;
}

void grid_insert(Grid *grid, uint32_t slot, reeve_cell cell) {
  link_slot(grid, slot, cell.x >> GRID_SQUARE_SHIFT, cell.z >> GRID_SQUARE_SHIFT);
}

void grid_remove(Grid *grid, uint32_t slot) {
  GridLink link = grid->links.items[slot];
  if (link.previous)
    grid->links.items[link.previous].next = link.next;
  else
    *bucket_of(grid, link.square_x, link.square_z) = link.next;
  if (link.next)
    grid->links.items[link.next].previous = link.previous;
}

void grid_move(Grid *grid, uint32_t slot, reeve_cell cell) {
  const GridLink *link = &grid->links.items[slot];
  if (link->square_x == cell.x >> GRID_SQUARE_SHIFT &&
      link->square_z == cell.z >> GRID_SQUARE_SHIFT)
    return;
  grid_remove(grid, slot);
  grid_insert(grid, slot, cell);
}

void grid_free(Context *context, Grid *grid) {
  ARRAY_FREE(context, &grid->links);
  deallocate(context, grid->buckets, grid->bucket_count * sizeof(uint32_t));
}

size_t grid_visit(const Grid *grid, reeve_cell low, reeve_cell high, GridVisitFn *visit,
                  void *user) {
  size_t work = 0;
  for (int32_t z = low.z >> GRID_SQUARE_SHIFT; z <= high.z >> GRID_SQUARE_SHIFT; z++)
    for (int32_t x = low.x >> GRID_SQUARE_SHIFT; x <= high.x >> GRID_SQUARE_SHIFT; x++) {
      work++;
      uint32_t slot = grid->bucket_count ? *bucket_of(grid, x, z) : 0;
      for (; slot; slot = grid->links.items[slot].next)
        if (grid->links.items[slot].square_x == x && grid->links.items[slot].square_z == z) {
          work++;
          visit(user, slot);
        }
    }
  return work;
}
