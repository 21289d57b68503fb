// All that differs between Lua 5.4 and LuaJIT. No other file asks which of them it is built for.
#ifndef REEVE_LUA_VM_H
#define REEVE_LUA_VM_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdbool.h>
#include <stdint.h>

// False for a NaN, a fraction, or a number too large for 64 bits.
static inline bool whole_number(double number, int64_t *whole) {
  if (!(number >= -0x1p63 && number < 0x1p63))
    return false;
  *whole = (int64_t)number;
  return (double)*whole == number;
}

#if LUA_VERSION_NUM >= 504

// One step of the collector pays for this much allocation.
enum { VM_BYTES_PER_COLLECTOR_STEP = 8192 };

static inline bool vm_is_integer(lua_State *L, int index) {
  return lua_isinteger(L, index);
}

static inline int vm_get(lua_State *L, int table) {
  return lua_rawget(L, table);
}

static inline int vm_get_at(lua_State *L, int table, lua_Integer position) {
  return lua_rawgeti(L, table, position);
}

// Pops a table, and makes it the globals of the chunk at `chunk`.
static inline void vm_set_environment(lua_State *L, int chunk) {
  lua_setupvalue(L, chunk, 1);
}

// Calls a C function in a new state, where even pushing it may fail to allocate.
static inline bool vm_call_first(lua_State *L, lua_CFunction function) {
  lua_pushcfunction(L, function);
  return lua_pcall(L, 0, 0, 0) == LUA_OK;
}

// The default multiplier makes one step traverse most of a megabyte.
static inline void vm_tune_collector(lua_State *L, int pause_percent) {
  lua_gc(L, LUA_GCINC, pause_percent, 8, 13);
}

// Opens the standard libraries that scripts may see parts of, as globals.
static inline void vm_open_libraries(lua_State *L) {
  static const luaL_Reg libraries[] = {{"_G", luaopen_base},
                                       {"string", luaopen_string},
                                       {"table", luaopen_table},
                                       {"math", luaopen_math},
                                       {"utf8", luaopen_utf8}};
  for (size_t i = 0; i < sizeof libraries / sizeof libraries[0]; i++) {
    luaL_requiref(L, libraries[i].name, libraries[i].func, 1);
    lua_pop(L, 1);
  }
}

#else

enum { VM_BYTES_PER_COLLECTOR_STEP = 1024 };

#define lua_rawlen lua_objlen

static inline int lua_absindex(lua_State *L, int index) {
  return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline bool vm_is_integer(lua_State *L, int index) {
  int64_t whole;
  return lua_type(L, index) == LUA_TNUMBER && whole_number(lua_tonumber(L, index), &whole);
}

static inline int vm_get(lua_State *L, int table) {
  lua_rawget(L, table);
  return lua_type(L, -1);
}

static inline int vm_get_at(lua_State *L, int table, lua_Integer position) {
  lua_rawgeti(L, table, (int)position);
  return lua_type(L, -1);
}

static inline void vm_set_environment(lua_State *L, int chunk) {
  lua_setfenv(L, chunk);
}

static inline bool vm_call_first(lua_State *L, lua_CFunction function) {
  return lua_cpcall(L, function, NULL) == 0;
}

static inline void vm_tune_collector(lua_State *L, int pause_percent) {
  lua_gc(L, LUA_GCSETPAUSE, pause_percent);
  lua_gc(L, LUA_GCSETSTEPMUL, 400);
}

static inline void vm_open_libraries(lua_State *L) {
  static const lua_CFunction libraries[] = {luaopen_base, luaopen_string, luaopen_table,
                                            luaopen_math};
  for (size_t i = 0; i < sizeof libraries / sizeof libraries[0]; i++) {
    lua_pushcfunction(L, libraries[i]);
    lua_call(L, 0, 0);
  }
}

#endif

#endif
