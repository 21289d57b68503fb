// Scans square rings outward, until no ring that is left can hold a nearer block.
#include "space/block_search.h"

#include "space/cell.h"

typedef struct Scan {
  Terrain *terrain;
  Symbol block;
  BlockSearch *search;
  bool found;
  reeve_cell nearest;
} Scan;

// Between opposite corners of the map this takes all 64 bits.
static uint64_t squared_distance(reeve_cell a, reeve_cell b) {
  uint64_t x = (uint64_t)llabs((int64_t)a.x - b.x);
  uint64_t y = (uint64_t)llabs((int64_t)a.y - b.y);
  uint64_t z = (uint64_t)llabs((int64_t)a.z - b.z);
  return x * x + y * y + z * z;
}

static bool comes_before(reeve_cell origin, reeve_cell a, reeve_cell b) {
  uint64_t to_a = squared_distance(origin, a);
  uint64_t to_b = squared_distance(origin, b);
  if (to_a != to_b)
    return to_a < to_b;
  if (a.y != b.y)
    return a.y < b.y;
  return a.z != b.z ? a.z < b.z : a.x < b.x;
}

static void scan_column(Scan *scan, int32_t east, int32_t south) {
  BlockSearch *search = scan->search;
  reeve_cell origin = search->origin;
  for (int32_t up = (int32_t)-search->height; up <= search->height; up++) {
    reeve_cell cell = {origin.x + east, origin.y + up, origin.z + south};
    search->work++;
    if ((search->resumes && !comes_before(origin, search->after, cell)) ||
        (scan->found && !comes_before(origin, cell, scan->nearest)))
      continue;
    if (is_on_map(cell) && terrain_block(scan->terrain, cell)->name == scan->block) {
      scan->found = true;
      scan->nearest = cell;
    }
  }
}

static void scan_ring(Scan *scan, int32_t ring) {
  for (int32_t south = -ring; south <= ring; south++) {
    int32_t stride = abs(south) == ring ? 1 : 2 * ring;
    for (int32_t east = -ring; east <= ring; east += stride)
      scan_column(scan, east, south);
  }
}

bool find_nearest_block(Terrain *terrain, Symbol block, BlockSearch *search, reeve_cell *nearest) {
  Scan scan = {.terrain = terrain, .block = block, .search = search};
  search->work = 0;
  for (int64_t ring = 0; ring <= search->radius; ring++) {
    if (scan.found && (uint64_t)(ring * ring) > squared_distance(search->origin, scan.nearest))
      break;
    scan_ring(&scan, (int32_t)ring);
  }
  *nearest = scan.nearest;
  return scan.found;
}
