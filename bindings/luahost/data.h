// Converts a record's `data` between Lua values and MessagePack.
#ifndef REEVE_LUAHOST_DATA_H
#define REEVE_LUAHOST_DATA_H

#include "luahost/world.h"

// Pushes the value as a string of bytes, and returns those. Equal tables give equal bytes.
const char *push_packed(lua_State *L, int index, size_t *size);
void push_unpacked(lua_State *L, const void *bytes, size_t size);

// Inside `data` a bare number is only a number, so an actor is a marked table: { actor = number }.
void push_reference(lua_State *L, uint64_t number);
bool to_reference(lua_State *L, int index, uint64_t *number);

#endif
