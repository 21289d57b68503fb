// The built-in map in a snapshot. A host's own map is the host's to save.
#ifndef REEVE_SPACE_SECTION_H
#define REEVE_SPACE_SECTION_H

#include "core/archive.h"
#include "space/terrain.h"

void write_terrain(Writer *writer, const Terrain *terrain);

// Reads into an untouched terrain, which must adopt a ruleset's blocks afterwards.
void read_terrain(Reader *reader, Terrain *terrain);

#endif
