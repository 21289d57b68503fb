// A record's `data`: plain Lua data on one side, MessagePack on the other.
#ifndef REEVE_LUA_RECORD_DATA_H
#define REEVE_LUA_RECORD_DATA_H

#include "lua/host.h"

// Pushes the encoding as a string. Raises an error that gives the path of what is not plain data.
void push_encoded_data(lua_State *L, int index);

// The bytes have passed check_data().
void push_decoded_data(lua_State *L, const void *bytes, size_t size);

#endif
