// Lets the library call the host's Lua functions, without an error ever unwinding through it.
#ifndef REEVE_LUAHOST_CALLBACKS_H
#define REEVE_LUAHOST_CALLBACKS_H

#include "luahost/world.h"

// Keeps the callbacks of the table at `options` with the world, and points `def` at them.
void adopt_callbacks(lua_State *L, int options, reeve_world_def *def);

#endif
