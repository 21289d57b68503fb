// Opens and closes a world's Lua state, and paces its collector.
#include "lua/host.h"

#include "lua/api/api.h"
#include "lua/errors.h"
#include "lua/script_data.h"

#include <string.h>

// A cycle starts, in steps at the ends of ticks, once the heap has grown by half. Lua's own trigger
// is set far higher, as a backstop for a single call that allocates a great deal.
enum { CYCLE_START_PERCENT = 150, BACKSTOP_PERCENT = 300 };

static void *allocate_for_lua(void *user, void *block, size_t old_size, size_t new_size) {
  LuaHost *host = user;
  old_size = block ? old_size : 0; // For a new block Lua passes its type here.
  void *resized = reallocate(host->context, block, old_size, new_size);
  if (resized || new_size == 0) {
    host->heap_bytes += new_size - old_size;
    host->bytes_since_tick += new_size > old_size ? new_size - old_size : 0;
  }
  return resized;
}

reeve_status call_protected(LuaHost *host, int arguments, int results) {
  int status = lua_pcall(host->L, arguments, results, -arguments - 2);
  if (status == 0)
    return REEVE_OK;
  if (status == LUA_ERRRUN)
    return REEVE_SCRIPT_ERROR;
  // In these cases the error handler did not run, or did not finish.
  if (status == LUA_ERRMEM)
    set_memory_error(host->context);
  else
    set_error(host->context, "an error was raised while another was being handled");
  memcpy(host->text, host->context->error, sizeof host->text);
  return status == LUA_ERRMEM ? REEVE_NO_MEMORY : REEVE_SCRIPT_ERROR;
}

static int run_job(lua_State *L) {
  LuaHost *host = host_of(L);
  host->job(L, host->job_argument);
  return 0;
}

reeve_status protect(LuaHost *host, JobFn *job, void *argument) {
  int top = lua_gettop(host->L);
  host->job = job;
  host->job_argument = argument;
  push_kept(host->L, KEPT_ERROR_HANDLER);
  push_kept(host->L, KEPT_TRAMPOLINE);
  reeve_status status = call_protected(host, 0, 0);
  lua_settop(host->L, top);
  return status;
}

static void step_collector(lua_State *L, void *argument) {
  LuaHost *host = argument;
  size_t steps = host->bytes_since_tick / VM_BYTES_PER_COLLECTOR_STEP + 1;
  while (host->is_collecting && steps-- > 0)
    if (lua_gc(L, LUA_GCSTEP, 0)) {
      host->is_collecting = false;
      host->heap_after_cycle = host->heap_bytes;
    }
}

static void end_tick(void *self) {
  LuaHost *host = self;
  host->is_collecting |= host->heap_bytes / CYCLE_START_PERCENT > host->heap_after_cycle / 100;
  if (host->is_collecting)
    protect(host, step_collector, host);
  host->bytes_since_tick = 0;
}

static void destroy(void *self) {
  LuaHost *host = self;
  if (host->L)
    lua_close(host->L);
  encoder_free(&host->scratch);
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

static int open_state(lua_State *L) {
  lua_pushcfunction(L, describe_error);
  keep(L, KEPT_ERROR_HANDLER);
  lua_pushcfunction(L, run_job);
  keep(L, KEPT_TRAMPOLINE);
  for (int kept = KEPT_SYMBOLS; kept < KEPT_COUNT; kept++) {
    lua_newtable(L);
    keep(L, kept);
  }
  // The first release of a reference may allocate, and later ones happen where nothing can fail.
  lua_newtable(L);
  luaL_unref(L, LUA_REGISTRYINDEX, luaL_ref(L, LUA_REGISTRYINDEX));

  keep_statuses(L);
  vm_open_libraries(L);
  open_actor_type(L);
  open_report_types(L);
  vm_tune_collector(L, BACKSTOP_PERCENT);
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
    host->context = host->scratch.context = context;
    host->L = lua_newstate(allocate_for_lua, host);
    if (!host->L || !vm_call_first(host->L, open_state)) {
      destroy(host);
      return out_of_memory(context);
    }
    *scripts = (ScriptHost){host, forget_actor_data, end_tick, destroy};
  }
  *found = scripts->self;
  return REEVE_OK;
}
