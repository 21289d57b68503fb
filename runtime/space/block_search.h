// Finds the nearest block of a sort, looking no farther than it must.
#ifndef REEVE_SPACE_BLOCK_SEARCH_H
#define REEVE_SPACE_BLOCK_SEARCH_H

#include "core/search.h"
#include "space/terrain.h"

// `block` is the search's block, as a symbol. Returns false if there is none.
bool find_nearest_block(Terrain *terrain, Symbol block, BlockSearch *search, reeve_cell *nearest);

#endif
