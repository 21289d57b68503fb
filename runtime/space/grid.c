// A hash table of doubly linked lists, threaded through the slots themselves.
#include "space/grid.h"

#include "core/hash.h"

// The buckets of a tile of 4 by 4 squares lie together, as a search reads neighbouring ones.
enum { TILE_SHIFT = 2, TILE_MASK = (1 << TILE_SHIFT) - 1 };

typedef struct Square {
  int32_t x, z;
  unsigned layer;
} Square;

static Square square_of(const GridLink *link) {
  return (Square){link->x >> GRID_SQUARE_SHIFT, link->z >> GRID_SQUARE_SHIFT, link->layer};
}

static bool same_square(Square a, Square b) {
  return a.x == b.x && a.z == b.z && a.layer == b.layer;
}

static uint32_t *bucket_of(const Grid *grid, Square square) {
  uint64_t tile =
      (uint64_t)(uint32_t)(square.x >> TILE_SHIFT) << 32 | (uint32_t)(square.z >> TILE_SHIFT);
  uint64_t hash = hash_integer(tile * GRID_LAYERS + square.layer);
  unsigned in_tile = (square.z & TILE_MASK) << TILE_SHIFT | (square.x & TILE_MASK);
  return &grid->buckets[(hash ^ in_tile) & (grid->bucket_count - 1)];
}

static void link_slot(Grid *grid, uint32_t slot) {
  GridLink *link = &grid->links.items[slot];
  uint32_t *first = bucket_of(grid, square_of(link));
  link->previous = 0;
  link->next = *first;
  if (*first)
    grid->links.items[*first].previous = slot;
  *first = slot;
}

static void relink_from(Grid *grid, const uint32_t *old_buckets, size_t old_count) {
  for (size_t i = 0; i < old_count; i++)
    for (uint32_t slot = old_buckets[i]; slot;) {
      uint32_t next = grid->links.items[slot].next;
      link_slot(grid, slot);
      slot = next;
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

void grid_insert(Grid *grid, uint32_t slot, reeve_cell cell, unsigned layer) {
  grid->links.items[slot] = (GridLink){cell.x, cell.z, .layer = layer};
  link_slot(grid, slot);
}

void grid_remove(Grid *grid, uint32_t slot) {
  GridLink link = grid->links.items[slot];
  if (link.previous)
    grid->links.items[link.previous].next = link.next;
  else
    *bucket_of(grid, square_of(&link)) = link.next;
  if (link.next)
    grid->links.items[link.next].previous = link.previous;
}

void grid_move(Grid *grid, uint32_t slot, reeve_cell cell) {
  GridLink *link = &grid->links.items[slot];
  GridLink moved = {cell.x, cell.z, link->next, link->previous, link->layer};
  if (same_square(square_of(link), square_of(&moved))) {
    *link = moved;
    return;
  }
  grid_remove(grid, slot);
  grid_insert(grid, slot, cell, moved.layer);
}

void grid_free(Context *context, Grid *grid) {
  ARRAY_FREE(context, &grid->links);
  deallocate(context, grid->buckets, grid->bucket_count * sizeof(uint32_t));
}

typedef struct Visit {
  reeve_cell low, high;
  GridVisitFn *visit;
  void *user;
} Visit;

static size_t visit_square(const Grid *grid, Square square, const Visit *visit) {
  size_t work = 1;
  const GridLink *link;
  for (uint32_t slot = *bucket_of(grid, square); slot; slot = link->next) {
    link = &grid->links.items[slot];
    bool is_in_square = same_square(square_of(link), square);
    work += is_in_square;
    if (is_in_square & (link->x >= visit->low.x) & (link->x <= visit->high.x) &
        (link->z >= visit->low.z) & (link->z <= visit->high.z))
      visit->visit(visit->user, slot);
  }
  return work;
}

size_t grid_visit(const Grid *grid, GridLayers layers, reeve_cell low, reeve_cell high,
                  GridVisitFn *visit, void *user) {
  size_t work = 0;
  for (; layers && grid->bucket_count; layers &= layers - 1) {
    Square at = {.layer = (unsigned)__builtin_ctz(layers)};
    for (at.z = low.z >> GRID_SQUARE_SHIFT; at.z <= high.z >> GRID_SQUARE_SHIFT; at.z++)
      for (at.x = low.x >> GRID_SQUARE_SHIFT; at.x <= high.x >> GRID_SQUARE_SHIFT; at.x++)
        work += visit_square(grid, at, &(Visit){low, high, visit, user});
  }
  return work;
}
