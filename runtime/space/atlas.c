// Goes through a box's squares or through all items, whichever are fewer.
#include "space/atlas.h"

reeve_status atlas_reserve(Context *context, Atlas *atlas) {
  if (atlas->free_slots.count > 0)
    return REEVE_OK;
  TRY(ARRAY_RESERVE(context, &atlas->items, 1));
  TRY(ARRAY_RESERVE(context, &atlas->free_slots, atlas->items.count + 1));
  return grid_reserve(context, &atlas->grid, (uint32_t)atlas->items.count + 1);
}

uint32_t atlas_add(Atlas *atlas, void *item, reeve_cell cell) {
  uint32_t slot = atlas->free_slots.count ? atlas->free_slots.items[--atlas->free_slots.count]
                                          : (uint32_t)++atlas->items.count;
  atlas->items.items[slot - 1] = item;
  grid_insert(&atlas->grid, slot, cell, 0);
  return slot;
}

void atlas_remove(Atlas *atlas, uint32_t slot) {
  grid_remove(&atlas->grid, slot);
  atlas->items.items[slot - 1] = NULL;
  ARRAY_PUT(&atlas->free_slots, slot);
}

typedef struct Visit {
  const Atlas *atlas;
  AtlasVisitFn *visit;
  void *user;
} Visit;

static void visit_slot(void *user, uint32_t slot) {
  const Visit *visit = user;
  visit->visit(visit->user, visit->atlas->items.items[slot - 1]);
}

static double squares_across(int32_t low, int32_t high) {
  return ((double)high - low) / GRID_SQUARE_SIDE + 1;
}

void atlas_visit(const Atlas *atlas, reeve_cell low, reeve_cell high, AtlasVisitFn *visit,
                 void *user) {
  if (squares_across(low.x, high.x) * squares_across(low.z, high.z) <= (double)atlas->items.count) {
    grid_visit(&atlas->grid, 1, low, high, visit_slot, &(Visit){atlas, visit, user});
    return;
  }
  for (size_t i = 0; i < atlas->items.count; i++)
    if (atlas->items.items[i])
      visit(user, atlas->items.items[i]);
}

void atlas_free(Context *context, Atlas *atlas) {
  grid_free(context, &atlas->grid);
  ARRAY_FREE(context, &atlas->items);
  ARRAY_FREE(context, &atlas->free_slots);
}
