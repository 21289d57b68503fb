// Reads the host's Lua values, and raises an error that names any that is wrong.
// What is read from a table stays on the stack, which keeps it alive until the method ends.
#ifndef REEVE_LUAHOST_ARGUMENTS_H
#define REEVE_LUAHOST_ARGUMENTS_H

#include "luahost/world.h"

// These two push a value and return its index. A field that is nil gives 0.
int push_field(lua_State *L, int table, const char *name);
int push_item(lua_State *L, int list, size_t position);

// An array that the stack owns.
void *push_array(lua_State *L, size_t count, size_t item_size);

void check_type(lua_State *L, int index, int type, const char *what);
// `known` ends with null.
void check_fields(lua_State *L, int table, const char *what, const char *const *known);

bool to_integer(lua_State *L, int index, int64_t *integer);
int64_t read_integer(lua_State *L, int index, const char *what, int64_t least, int64_t most);
uint64_t read_count(lua_State *L, int index, const char *what);
double read_number(lua_State *L, int index, const char *what);
double read_attr_value(lua_State *L, int index);
const char *read_text(lua_State *L, int index, const char *what);
const char *read_bytes(lua_State *L, int index, const char *what, size_t *size);
const char **read_texts(lua_State *L, int list, const char *what, size_t *count);
size_t read_length(lua_State *L, int list, const char *what);

// From three values in a row.
reeve_cell read_cell(lua_State *L, int first);
reeve_actor read_actor(lua_State *L, int index, const char *what);
reeve_village read_village(lua_State *L, int index);
// Nil is the empty record.
reeve_record read_record(lua_State *L, int index);

#endif
