// The built-in map as seen from above.
#ifndef REEVE_SPACE_SURVEY_H
#define REEVE_SPACE_SURVEY_H

#include "core/inspect.h"
#include "space/voxels.h"

// A hole is followed only through the chunk just below the surface.
void survey_voxels(const Voxels *voxels, Survey survey, Summit *summits);

#endif
