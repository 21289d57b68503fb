// The queue of searches for POIs.
#ifndef REEVE_VILLAGE_SEARCH_H
#define REEVE_VILLAGE_SEARCH_H

#include "village/villages.h"

// Gives the search's serial, which is that of a waiting one for the same cell if there is one.
// It has been answered once `searches_answered` has reached that.
reeve_status search_request(Villages *villages, reeve_cell cell, uint64_t *serial);

// Drops those that wait. Villagers will ask again.
void searches_forget(Villages *villages);

// Answers as many as the rules allow in one tick.
void searches_answer(Villages *villages);

#endif
