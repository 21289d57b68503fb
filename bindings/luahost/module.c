// The module's entry point, the life of a world, and the gate that every method passes.
#include "luahost/arguments.h"
#include "luahost/callbacks.h"
#include "luahost/data.h"

#include <string.h>

// Callbacks that call methods that call callbacks. LuaJIT has no limit of its own on the C stack.
enum { MAX_NESTING = 8 };
enum { BODY = 1, NAME, IS_CHANGING }; // The gate's upvalues.

static const char world_type[] = "reeve_host.world";

static int push_failure(lua_State *L, reeve_status status) {
  static const char *const names[] = {
      "ok",   "invalid",   "unknown_name", "stale",      "full",       "limit",     "refused",
      "busy", "no_memory", "script_error", "file_error", "memory_cap", "data_error"};
  lua_pushnil(L);
  lua_insert(L, -2);
  lua_pushstring(L, status < sizeof names / sizeof *names ? names[status] : "unknown");
  return 3;
}

void refuse(lua_State *L, reeve_status status) {
  world_of(L)->refusal = status;
  lua_error(L);
}

void check_status(lua_State *L, reeve_status status) {
  if (status == REEVE_OK)
    return;
  World *world = world_of(L);
  bool has_message = world->core && status != REEVE_NO_MEMORY;
  lua_pushstring(L, has_message ? CALL0(L, error) : world->library.status_text(status));
  refuse(L, status);
}

static int push_busy(lua_State *L) {
  lua_pushliteral(L, "not allowed inside a callback, or another call on this world");
  return push_failure(L, REEVE_BUSY);
}

static void raise_callback_error(lua_State *L, World *world, const char *name) {
  char text[sizeof world->callback_error];
  memcpy(text, world->callback_error, sizeof text);
  world->callback_error[0] = '\0';
  luaL_error(L, "%s: %s", name, text);
}

// Returns whether the body ended without an error. The world stays at the bottom of the stack.
static bool run_body(lua_State *L, World *world) {
  lua_State *outer = world->L;
  lua_pushvalue(L, lua_upvalueindex(BODY));
  lua_insert(L, 2);
  lua_pushvalue(L, 1);
  lua_insert(L, 3);
  world->L = L;
  world->depth++;
  world->is_occupied = true;
  int code = lua_pcall(L, lua_gettop(L) - 2, 1, 0);
  world->is_occupied = false;
  world->depth--;
  world->L = outer;
  return code == 0;
}

static int conclude(lua_State *L, World *world, bool succeeded) {
  const char *name = lua_tostring(L, lua_upvalueindex(NAME));
  reeve_status refusal = world->refusal;
  world->refusal = REEVE_OK;
  if (world->depth == 0 && world->callback_error[0])
    raise_callback_error(L, world, name);
  if (succeeded)
    return 1;
  if (refusal != REEVE_OK)
    return push_failure(L, refusal);
  if (lua_type(L, -1) != LUA_TSTRING)
    return lua_error(L);
  return luaL_error(L, "%s: %s", name, lua_tostring(L, -1));
}

static int pass_gate(lua_State *L) {
  World *world = luaL_checkudata(L, 1, world_type);
  if (!world->core)
    return luaL_error(L, "%s: the world is closed", lua_tostring(L, lua_upvalueindex(NAME)));
  bool is_changing = lua_toboolean(L, lua_upvalueindex(IS_CHANGING));
  if (world->is_occupied || world->depth >= (is_changing ? 1 : MAX_NESTING))
    return push_busy(L);
  return conclude(L, world, run_body(L, world));
}

static int close_world(lua_State *L) {
  World *world = luaL_checkudata(L, 1, world_type);
  if (world->depth > 0)
    return push_busy(L);
  if (world->core)
    CALL0(L, world_destroy);
  if (world->zone.chunk_size > 0)
    msgpack_zone_destroy(&world->zone);
  msgpack_sbuffer_destroy(&world->packed);
  *world = (World){0};
  lua_pushboolean(L, true);
  return 1;
}

static void read_limits(lua_State *L, int options, reeve_world_def *def) {
  int at;
  if ((at = push_field(L, options, "seed")))
    def->seed = read_count(L, at, "seed");
  if ((at = push_field(L, options, "tick_rate")))
    def->tick_rate = (uint32_t)read_integer(L, at, "tick_rate", 1, UINT32_MAX);
  if ((at = push_field(L, options, "path_nodes")))
    def->path_nodes = (uint32_t)read_integer(L, at, "path_nodes", 0, UINT32_MAX);
  if ((at = push_field(L, options, "path_nodes_per_tick")))
    def->path_nodes_per_tick = (uint32_t)read_integer(L, at, "path_nodes_per_tick", 0, UINT32_MAX);
  if ((at = push_field(L, options, "budget")))
    def->budget = read_count(L, at, "budget");
  if ((at = push_field(L, options, "memory_cap")))
    def->memory_cap = read_count(L, at, "memory_cap");
}

static void open_library(lua_State *L, int options) {
  int at = push_field(L, options, "library");
  const char *why = library_open(&world_of(L)->library, at ? read_text(L, at, "library") : NULL);
  if (why) {
    lua_pushfstring(L, "cannot open libreeve: %s", why);
    refuse(L, REEVE_FILE_ERROR);
  }
}

static int set_up_world(lua_State *L) {
  static const char *const fields[] = {
      "library",     "seed",       "tick_rate", "path_nodes", "path_nodes_per_tick",
      "budget",      "memory_cap", "log",       "query",      "approve_spawn",
      "block_names", "get_block",  "set_block", "find_path",  "list_pois",
      NULL};
  World *world = world_of(L);
  reeve_world_def def;
  check_fields(L, 2, "the definition", fields);
  open_library(L, 2);
  world->library.world_def_init(&def, sizeof def);
  read_limits(L, 2, &def);
  int names = push_field(L, 2, "block_names");
  if (names)
    def.block_names = read_texts(L, names, "block_names", &def.block_count);
  adopt_callbacks(L, 2, &def);
  if (!msgpack_zone_init(&world->zone, MSGPACK_ZONE_CHUNK_SIZE)) {
    world->zone.chunk_size = 0;
    check_status(L, REEVE_NO_MEMORY);
  }
  check_status(L, world->library.world_create(&def, &world->core));
  lua_settop(L, 1);
  return 1;
}

static int new_world(lua_State *L) {
  lua_settop(L, 1);
  if (lua_isnil(L, 1)) {
    lua_newtable(L);
    lua_replace(L, 1);
  }
  World *world = lua_newuserdata(L, sizeof *world);
  *world = (World){0};
  luaL_setmetatable(L, world_type);
  lua_insert(L, 1);
  return conclude(L, world, run_body(L, world));
}

static int new_reference(lua_State *L) {
  push_reference(L, read_count(L, 1, "the actor"));
  return 1;
}

static void add_gated(lua_State *L, lua_CFunction gate, luaL_Reg body, bool is_changing) {
  lua_pushcfunction(L, body.func);
  lua_pushstring(L, body.name);
  lua_pushboolean(L, is_changing);
  lua_pushcclosure(L, gate, IS_CHANGING);
  lua_setfield(L, -2, body.name);
}

static void push_methods(lua_State *L) {
  lua_newtable(L);
  for (const luaL_Reg *method = reading_methods; method->name; method++)
    add_gated(L, pass_gate, *method, false);
  for (const luaL_Reg *method = changing_methods; method->name; method++)
    add_gated(L, pass_gate, *method, true);
  lua_pushcfunction(L, close_world);
  lua_setfield(L, -2, "close");
}

REEVE_API int luaopen_reeve_host(lua_State *L);

int luaopen_reeve_host(lua_State *L) {
  static const luaL_Reg endings[] = {{"__gc", close_world}, {"__close", close_world}, {0}};
  luaL_newmetatable(L, world_type);
  luaL_setfuncs(L, endings, 0);
  push_methods(L);
  lua_setfield(L, -2, "__index");
  lua_newtable(L);
  add_gated(L, new_world, (luaL_Reg){"world", set_up_world}, true);
  lua_pushcfunction(L, new_reference);
  lua_setfield(L, -2, "reference");
  return 1;
}
