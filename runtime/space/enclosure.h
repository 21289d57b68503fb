// Recognises a goal that is cut off, such as one on an island or behind a wall. A search from the
// walker's side would learn that only by running into its limit.
#ifndef REEVE_SPACE_ENCLOSURE_H
#define REEVE_SPACE_ENCLOSURE_H

#include "space/terrain.h"

// True only if no path leads from `from` to the goal. It looks at a few dozen cells around the
// goal, and is false if that is not enough to tell.
bool is_cut_off(Terrain *terrain, reeve_cell from, const reeve_goal *goal);

#endif
