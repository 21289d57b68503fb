// Gives spare blocks back to the host.
#include "base/spares.h"

enum { RESERVE = 256 };

static void free_some(Spares *spares, size_t count) {
  for (; count > 0; count--)
    deallocate(spares->context, spares_take(spares), spares->block_size);
}

void spares_shed(Spares *spares) {
  if (spares->least_count > RESERVE)
    free_some(spares, spares->least_count - RESERVE);
  spares->least_count = spares->count;
}

void spares_free(Spares *spares) {
  free_some(spares, spares->count);
}
