// Compiles every file first, then runs the scripts in order, then has the core resolve the names.
#include "lua/mods/loader.h"

#include "lua/api/api.h"
#include "lua/budget.h"
#include "lua/library/library.h"
#include "lua/mods/require.h"
#include "lua/values.h"

typedef struct Load {
  Program *program;
  const Sources *sources;
  const Source *test_file;
} Load;

// What stays on the stack throughout a load, and then for the mod being compiled.
enum { LIBRARY = 1, RESULTS, SHARED_MODULES, CHUNKS, OWN_MODULES, ENVIRONMENT };

static void open_mod(lua_State *L) {
  lua_settop(L, CHUNKS);
  lua_newtable(L);
  push_require(L, OWN_MODULES, SHARED_MODULES, RESULTS);
  push_environment(L, LIBRARY);
}

static void push_chunk(lua_State *L, const Source *source) {
  const char *name = lua_pushfstring(L, "@%s", source->file);
  int status = luaL_loadbufferx(L, source->text, source->size, name, "t");
  if (status == LUA_ERRMEM)
    raise_status(L, out_of_memory(host_of(L)->context));
  if (status != 0)
    raise_syntax_error(L, source->file);
  lua_replace(L, -2);
  lua_pushvalue(L, ENVIRONMENT);
  vm_set_environment(L, -2);
}

// Of two mods with a module of one name, others get that of the first.
static void register_module(lua_State *L, const Source *source) {
  int chunk = lua_gettop(L);
  push_module_name(L, source->path);
  const char *name = lua_tostring(L, -1);
  lua_pushvalue(L, chunk);
  lua_setfield(L, OWN_MODULES, name);
  if (push_raw_field(L, SHARED_MODULES, name) == LUA_TNIL) {
    lua_pushvalue(L, chunk);
    lua_setfield(L, SHARED_MODULES, name);
  }
  lua_settop(L, chunk);
}

static void compile_all(lua_State *L, const Load *load) {
  const Source *list = load->sources->list.items;
  for (size_t i = 0; i < load->sources->list.count; i++) {
    if (i == 0 || list[i].mod != list[i - 1].mod)
      open_mod(L);
    if (list[i].role == SOURCE_TEST && &list[i] != load->test_file)
      continue;
    push_chunk(L, &list[i]);
    if (list[i].role == SOURCE_MODULE)
      register_module(L, &list[i]);
    lua_rawseti(L, CHUNKS, (int)i + 1);
  }
}

static void run_chunk(lua_State *L, const Load *load, const Source *source) {
  lua_rawgeti(L, CHUNKS, (int)(source - load->sources->list.items) + 1);
  lua_call(L, 0, 0);
}

static void run_all(lua_State *L, void *argument) {
  const Load *load = argument;
  push_library(L);
  lua_pushvalue(L, LIBRARY);
  load->program->library = program_keep(L, load->program);
  lua_pushvalue(L, LIBRARY);
  use_string_methods(L);
  lua_newtable(L);
  push_reeve_module(L);
  lua_pushvalue(L, -1);
  load->program->module = program_keep(L, load->program);
  lua_setfield(L, RESULTS, "reeve");
  lua_newtable(L);
  lua_newtable(L);

  compile_all(L, load);
  for (size_t i = 0; i < load->sources->list.count; i++)
    if (load->sources->list.items[i].role == SOURCE_SCRIPT)
      run_chunk(L, load, &load->sources->list.items[i]);
  load->program->is_in_test_file = load->test_file != NULL;
  if (load->test_file)
    run_chunk(L, load, load->test_file);
}

static reeve_status build(LuaHost *host, Load *load) {
  host->loading = load->program;
  reeve_status status = protect_metered(host, ALLOW_SETUP, run_all, load);
  host->loading = NULL;
  if (status != REEVE_OK)
    return FAIL(host->context, status, "%s", host->text);
  return ruleset_resolve(load->program->ruleset);
}

reeve_status load_sources(LuaHost *host, const Sources *sources, const Source *test_file) {
  Load load = {.sources = sources, .test_file = test_file};
  TRY(program_create(host, &load.program));
  reeve_status status = build(host, &load);
  if (status == REEVE_OK)
    status = world_install(host->world, load.program->ruleset);
  if (status == REEVE_OK)
    host->program = load.program;
  else
    ruleset_free(load.program->ruleset);
  return status;
}

reeve_status reeve_load(reeve_world *world, const reeve_load_def *def) {
  TRY(world_check_at_rest(world, "reeve_load"));
  Context *context = world_context(world);
  if (world_generation(world) > 0)
    return FAIL(context, REEVE_BUSY, "the world has its scripts already");
  reeve_load_def full;
  LuaHost *host;
  TRY(adopt_load_def(context, def, &full));
  TRY(host_for(world, &host));
  Sources sources = {.arena.context = context};
  reeve_status status = gather_sources(&sources, &full, false);
  if (status == REEVE_OK)
    status = load_sources(host, &sources, NULL);
  sources_free(&sources);
  return status;
}
