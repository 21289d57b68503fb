// Opens and closes a world's Lua state, and runs jobs in it.
#include "lua/host.h"

#include "lua/api/api.h"
#include "lua/budget.h"
#include "lua/errors.h"
#include "lua/heap.h"
#include "lua/held_values.h"
#include "lua/mods/origin.h"
#include "lua/program.h"
#include "lua/saved_data.h"
#include "lua/script_data.h"
#include "lua/shown_data.h"

reeve_status status_of_failed_call(LuaHost *host, int lua_status) {
  if (lua_status == LUA_ERRMEM)
    note_memory_halt(host);
  if (host->meter.halt != HALT_NONE)
    return host->meter.halt == HALT_MEMORY ? REEVE_NO_MEMORY : REEVE_SCRIPT_ERROR;
  if (lua_status == LUA_ERRERR)
    describe_lost_error(host, "an error was raised while another was being handled");
  return REEVE_SCRIPT_ERROR;
}

static int run_job(lua_State *L) {
  LuaHost *host = host_of(L);
  host->job(L, host->job_argument);
  return 0;
}

reeve_status protect(LuaHost *host, JobFn *job, void *argument) {
  host->job = job;
  host->job_argument = argument;
  int top = lua_gettop(host->L);
  push_kept(host->L, KEPT_ERROR_HANDLER);
  push_kept(host->L, KEPT_TRAMPOLINE);
  reeve_status status = call_protected(host, top + 1, 0, 0);
  lua_settop(host->L, top);
  if (host->meter.allowance == 0)
    host->meter = idle_meter();
  return status;
}

void protect_quietly(LuaHost *host, JobFn *job, void *argument) {
  host->job = job;
  host->job_argument = argument;
  push_kept(host->L, KEPT_TRAMPOLINE);
  host->depth++;
  if (lua_pcall(host->L, 0, 0, 0) != 0)
    lua_pop(host->L, 1);
  host->depth--;
}

static void end_tick(void *self) {
  LuaHost *host = self;
  host->query_draws = 0;
  pace_collector(host);
}

static void destroy(void *self) {
  LuaHost *host = self;
  if (host->L)
    lua_close(host->L);
  origin_free(host->origin);
  encoder_free(&host->scratch);
  ARRAY_FREE(host->context, &host->symbol_strings);
  deallocate(host->context, host, sizeof *host);
}

static void keep(lua_State *L, Kept kept) {
  host_of(L)->kept[kept] = luaL_ref(L, LUA_REGISTRYINDEX);
}

static void keep_statuses(lua_State *L) {
  static const char *const texts[] = {
      [REEVE_FAILURE] = "failure", [REEVE_SUCCESS] = "success", [REEVE_RUNNING] = "running"};
  push_kept(L, KEPT_STATUSES);
  for (int outcome = 0; outcome < (int)COUNT_OF(texts); outcome++) {
    lua_pushstring(L, texts[outcome]);
    host_of(L)->status_texts[outcome] = lua_tostring(L, -1);
    lua_rawseti(L, -2, outcome + 1);
  }
  lua_pop(L, 1);
}

static void keep_weak_keys(lua_State *L) {
  push_kept(L, KEPT_WEAK_KEYS);
  vm_take_mode_key(L);
  lua_pushliteral(L, "k");
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

void push_weak_keyed_table(lua_State *L) {
  lua_newtable(L);
  push_kept(L, KEPT_WEAK_KEYS);
  lua_setmetatable(L, -2);
}

static int open_state(lua_State *L) {
  vm_note_owner(L);
  lua_pushcfunction(L, describe_error);
  keep(L, KEPT_ERROR_HANDLER);
  lua_pushcfunction(L, run_job);
  keep(L, KEPT_TRAMPOLINE);
  for (int kept = KEPT_STATUSES; kept < KEPT_COUNT; kept++) {
    lua_newtable(L);
    keep(L, kept);
  }
  // The first release of a reference may allocate, and later ones happen where nothing can fail.
  lua_newtable(L);
  luaL_unref(L, LUA_REGISTRYINDEX, luaL_ref(L, LUA_REGISTRYINDEX));

  keep_statuses(L);
  vm_open_libraries(L, host_of(L)->context->host.budget == 0);
  keep_weak_keys(L);
  open_actor_type(L);
  open_village_type(L);
  open_report_types(L);
  plan_collection(host_of(L));
  return 0;
}

reeve_status host_for(reeve_world *world, LuaHost **found) {
  ScriptHost *scripts = world_script_host(world);
  if (!scripts->self) {
    Context *context = world_context(world);
    LuaHost *host = allocate(context, sizeof *host);
    if (!host)
      return REEVE_NO_MEMORY;
    host->world = world;
    host->actor_tag = world_actor_id(world, 0).id;
    host->context = host->scratch.context = context;
    host->meter = idle_meter();
    host->heap.collect_at = SIZE_MAX;
    host->L = lua_newstate(allocate_for_lua, host);
    if (!host->L || !vm_call_first(host->L, open_state)) {
      destroy(host);
      return out_of_memory(context);
    }
    push_kept(host->L, KEPT_ERROR_HANDLER);
    *scripts = (ScriptHost){
        .self = host,
        .forget_actor = forget_actor_data,
        .forget_village = forget_village_data,
        .end_tick = end_tick,
        .values = value_store_of(host),
        .use_code = program_use,
        .drop_state = drop_state_data,
        .copy_data = copy_script_data,
        .settle_data = settle_script_data,
        .write_data = write_script_data,
        .read_data = read_script_data,
        .write_memory = write_actor_memory,
        .read_memory = read_actor_memory,
        .show_data = show_actor_data,
        .destroy = destroy,
    };
  }
  *found = scripts->self;
  return REEVE_OK;
}
