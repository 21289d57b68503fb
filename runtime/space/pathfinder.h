// A* over eight directions with one-cell steps up and down, or the host's own path finder.
#ifndef REEVE_SPACE_PATHFINDER_H
#define REEVE_SPACE_PATHFINDER_H

#include "space/terrain.h"

// A pathfinder needs only its terrain set. It holds scratch memory, and no state.
typedef struct Pathfinder {
  Terrain *terrain;
  ARRAY(struct PathNode) nodes;
  ARRAY(struct OpenEntry) open;
  Map node_by_cell;
  ARRAY(reeve_cell) path; // The latest result: the cells after the start, in walking order.
} Pathfinder;

typedef struct PathResult {
  const char *failure; // Why there is no path, or null.
  size_t nodes_used;
} PathResult;

// `from` is not yet at the goal. The search gives up after the host's `path_nodes`.
reeve_status find_path(Pathfinder *finder, reeve_cell from, const reeve_goal *goal,
                       PathResult *result);

void pathfinder_free(Pathfinder *finder);

#endif
