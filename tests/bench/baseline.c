// Runs the baselines on the Lua that the library is linked with.
#include "baseline.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

static void check(lua_State *L, int status) {
  if (status == 0)
    return;
  fprintf(stderr, "%s\n", lua_tostring(L, -1));
  exit(EXIT_FAILURE);
}

Baseline *baseline_open(const char *path, const char *variant) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  check(L, luaL_loadfile(L, path));
  lua_pushstring(L, variant);
  check(L, lua_pcall(L, 1, 1, 0));
  return L;
}

double baseline_call(Baseline *L, const char *function, double argument) {
  lua_getfield(L, 1, function);
  lua_pushnumber(L, argument);
  check(L, lua_pcall(L, 1, 1, 0));
  double result = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return result;
}

void baseline_close(Baseline *L) {
  lua_close(L);
}

const char *baseline_vm(void) {
  return LUA_VERSION_NUM == 501 ? "LuaJIT" : LUA_VERSION;
}
