// Picks what is safe from Lua's own library, and adds what must go through the world.
#include "lua/library/library.h"

#include "lua/program.h"
#include "lua/values.h"

static int print(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    if (i > 1)
      luaL_addchar(&line, '\t');
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, i);
    lua_call(L, 1, 1);
    check_type(L, -1, LUA_TSTRING, "what __tostring returns");
    luaL_addvalue(&line);
  }
  luaL_pushresult(&line);
  log_text(host_of(L)->context, REEVE_LOG_PRINT, lua_tostring(L, -1));
  return 0;
}

static int draw_random(lua_State *L) {
  check_running(L, "math.random");
  int count = lua_gettop(L);
  if (count == 0) {
    lua_pushnumber(L, script_random_fraction(world_of(L)));
    return 1;
  }
  lua_Integer least = count == 1 ? 1 : luaL_checkinteger(L, 1);
  lua_Integer most = luaL_checkinteger(L, count == 1 ? 1 : 2);
  luaL_argcheck(L, least <= most, count, "interval is empty");
  uint64_t offset = script_random_up_to(world_of(L), (uint64_t)most - (uint64_t)least);
  lua_pushinteger(L, (lua_Integer)((uint64_t)least + offset));
  return 1;
}

// The world's seed is the host's to choose.
static int ignore_seed(lua_State *L) {
  (void)L;
  return 0;
}

static void copy_global(lua_State *L, const char *name) {
  lua_getglobal(L, name);
  if (lua_istable(L, -1)) {
    push_shallow_copy(L, -1);
    lua_replace(L, -2);
  }
  lua_setfield(L, -2, name);
}

static void hide_string_metatable(lua_State *L) {
  lua_pushliteral(L, "");
  lua_getmetatable(L, -1);
  set_text_field(L, "__metatable", "string");
  lua_pop(L, 2);
}

void push_library(lua_State *L) {
  static const char *const kept[] = {"_VERSION", "assert", "error",  "getmetatable", "ipairs",
                                     "next",     "pairs",  "pcall",  "rawequal",     "rawget",
                                     "rawlen",   "rawset", "select", "setmetatable", "tonumber",
                                     "tostring", "type",   "xpcall", "math",         "string",
                                     "table",    "utf8"};
  static const luaL_Reg math_functions[] = {
      {"random", draw_random}, {"randomseed", ignore_seed}, {NULL, NULL}};
  hide_string_metatable(L);
  lua_newtable(L);
  for (size_t i = 0; i < COUNT_OF(kept); i++)
    copy_global(L, kept[i]);
  lua_getfield(L, -1, "tostring");
  lua_pushcclosure(L, print, 1);
  lua_setfield(L, -2, "print");
  lua_getfield(L, -1, "math");
  luaL_setfuncs(L, math_functions, 0);
  lua_pop(L, 1);
}

void use_string_methods(lua_State *L) {
  lua_pushliteral(L, "string");
  lua_getmetatable(L, -1);
  lua_insert(L, -2);
  lua_rawget(L, -3);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 2);
}

static int refuse_global(lua_State *L) {
  raise_error(L, "assigning the global \"%s\" is not allowed: make it a local",
              lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : describe_type(L, 2));
}

// The environment itself stays empty, so that assigning a global that exists is caught too.
void push_environment(lua_State *L, int library) {
  int require = lua_gettop(L);
  lua_newtable(L);
  lua_newtable(L);
  push_shallow_copy(L, library);
  lua_pushvalue(L, require);
  lua_setfield(L, -2, "require");
  lua_pushvalue(L, require + 1);
  lua_setfield(L, -2, "_G");
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, refuse_global);
  lua_setfield(L, -2, "__newindex");
  set_text_field(L, "__metatable", "globals");
  lua_setmetatable(L, -2);
  lua_replace(L, require);
}
