// A world as the host's Lua holds it, and what its methods share.
#ifndef REEVE_LUAHOST_WORLD_H
#define REEVE_LUAHOST_WORLD_H

#include "luahost/library.h"

#include <lauxlib.h>
#include <lua.h>
#include <msgpack.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

typedef struct Errand Errand;

// Its user value is a table of the host's callbacks, so that they are collected along with it.
typedef struct World {
  Library library;
  reeve_world *core; // Null once closed.
  lua_State *L;      // Of the innermost method under way, whose first argument is this world.
  int depth;         // Methods under way. All but the first were called by callbacks.
  // A method's own C code is running. It may hold borrowed pointers, so the finalizers and
  // metamethods that it sets off must not reach the world.
  bool is_occupied;
  reeve_status refusal; // If not OK, the error in flight is a result for the caller.
  Errand *errand;       // The callback that is about to run.
  char callback_error[512];
  // Scratch for `data`. It is the world's, so that a Lua error leaks nothing.
  msgpack_zone zone;
  msgpack_sbuffer packed;
} World;

// Inside a method or a callback.
static inline World *world_of(lua_State *L) {
  return lua_touserdata(L, 1);
}

// Ends the method, which returns nil, the message on top of the stack and the status's name.
void refuse(lua_State *L, reeve_status status);
void check_status(lua_State *L, reeve_status status);

#define CALL(L, function, ...) world_of(L)->library.function(world_of(L)->core, __VA_ARGS__)
#define CALL0(L, function) world_of(L)->library.function(world_of(L)->core)
#define CHECK(L, function, ...) check_status(L, CALL(L, function, __VA_ARGS__))

// Each method returns one value. The lists end with a null name.
extern const luaL_Reg reading_methods[];
extern const luaL_Reg changing_methods[];

#endif
