// The part of the map that a page has in view. Each call returns a new reference.
#ifndef REEVE_INSPECTOR_MAP_VIEW_H
#define REEVE_INSPECTOR_MAP_VIEW_H

#include <jansson.h>

#include "reeve.h"

// Cells, with both corners included. Height does not count.
typedef struct Area {
  reeve_cell low, high;
} Area;

// Its actors, paths, POIs, claims and villages. Of a crowd only a part is sent, but always the
// actor whose number is `chosen`.
json_t *view_map(reeve_world *world, Area area, uint64_t chosen);

json_t *view_terrain(const reeve_world *world, Area area);

// [x0, z0, x1, z1] around all that there is, or null.
json_t *view_extent(reeve_world *world);

json_t *json_from_cell(reeve_cell cell);

#endif
