// The village manager's tick.
#ifndef REEVE_VILLAGE_MANAGER_H
#define REEVE_VILLAGE_MANAGER_H

#include "village/villages.h"

void village_manager_tick(Villages *villages);

#endif
