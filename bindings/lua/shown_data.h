// An actor's tables, for a person to read.
#ifndef REEVE_LUA_SHOWN_DATA_H
#define REEVE_LUA_SHOWN_DATA_H

#include "lua/host.h"

// The ScriptHost's show_data.
reeve_status show_actor_data(void *host, reeve_actor actor, Encoder *out);

#endif
