// A spatial index of anything, on a grid: it gives its items their slots.
#ifndef REEVE_SPACE_ATLAS_H
#define REEVE_SPACE_ATLAS_H

#include "space/grid.h"

// A zeroed atlas is empty.
typedef struct Atlas {
  Grid grid;
  ARRAY(void *) items; // By slot - 1.
  ARRAY(uint32_t) free_slots;
} Atlas;

// Makes room for one more.
reeve_status atlas_reserve(Context *context, Atlas *atlas);

// Returns the item's slot, by which the atlas's grid can move it.
uint32_t atlas_add(Atlas *atlas, void *item, reeve_cell cell);
void atlas_remove(Atlas *atlas, uint32_t slot);

typedef void AtlasVisitFn(void *user, void *item);

// Visits, in no set order, each item that is in the box, and perhaps others.
void atlas_visit(const Atlas *atlas, reeve_cell low, reeve_cell high, AtlasVisitFn *visit,
                 void *user);

void atlas_free(Context *context, Atlas *atlas);

#endif
