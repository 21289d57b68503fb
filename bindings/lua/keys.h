// A table's keys in an order that is the same in every process, which Lua's own is not.
#ifndef REEVE_LUA_KEYS_H
#define REEVE_LUA_KEYS_H

#include "lua/host.h"

// Pushes a list of the keys, and returns their number. Numbers come first, ascending; then strings,
// by their bytes; booleans; actors, by id; and the rest.
int push_sorted_keys(lua_State *L, int table);

// Raises an error, with the nearest valid spelling, for a key that is not in `known`. That list
// ends with null. `subject` begins the message.
void check_keys(lua_State *L, int table, const char *const *known, const char *subject);

// Raises an error for the key on top of the stack, which is not among the string keys of `table`.
_Noreturn void raise_unknown_key(lua_State *L, int table, const char *subject);

#endif
