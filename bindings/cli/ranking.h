// A world's script callbacks, ranked by one of their statistics.
#ifndef REEVE_CLI_RANKING_H
#define REEVE_CLI_RANKING_H

#include <jansson.h>

#include "reeve.h"

typedef enum ranking_order { BY_WINS, BY_FAULTS, BY_TIME } ranking_order;

typedef struct ranked_callback {
  const reeve_callback_stats *stats; // Borrowed: valid until the next tick.
  uint64_t score;
  size_t index;
} ranked_callback;

// Highest first, without those that never won, faulted or ran. Release `items` with free().
typedef struct callback_ranking {
  ranked_callback *items;
  size_t count;
} callback_ranking;

callback_ranking rank_callbacks(const reeve_world *world, ranking_order order);

// The same, as a new JSON array.
json_t *json_from_ranking(const reeve_world *world, ranking_order order);

#endif
