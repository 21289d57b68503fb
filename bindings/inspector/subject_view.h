// The actor or the village that has been clicked. Each call returns a new reference, which is a
// JSON null if there is none of that number.
#ifndef REEVE_INSPECTOR_SUBJECT_VIEW_H
#define REEVE_INSPECTOR_SUBJECT_VIEW_H

#include "inspector/curves.h"
#include "inspector/history.h"

json_t *view_actor(reeve_world *world, uint64_t number, History *history, Curves *curves);
json_t *view_village(reeve_world *world, uint64_t number);

#endif
