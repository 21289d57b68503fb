// The Lua side of one world: its state, and the only safe way from C into it.
#ifndef REEVE_LUA_HOST_H
#define REEVE_LUA_HOST_H

#include "core/codec.h"
#include "core/script.h"
#include "lua/vm.h"

// Values that the host keeps in Lua's registry.
typedef enum Kept {
  KEPT_ERROR_HANDLER,
  KEPT_TRAMPOLINE,
  KEPT_SYMBOLS,  // Symbol index + 1 -> string.
  KEPT_STATUSES, // reeve_outcome + 1 -> string.
  KEPT_MEMORIES, // Slot -> actor.memory, or false.
  KEPT_STATES,   // Owner's title -> slot -> actor:state().
  KEPT_STORAGE,
  KEPT_ANSWER, // What a query's fallback has just returned.
  KEPT_EVENT_METATABLE,
  KEPT_DECISION_METATABLE,
  KEPT_COUNT,
} Kept;

// Runs in protected mode, on a stack of its own. It may raise errors.
typedef void JobFn(lua_State *L, void *argument);

typedef struct LuaHost {
  lua_State *L;
  reeve_world *world;
  Context *context;
  int kept[KEPT_COUNT];
  const char *status_texts[3]; // Lua's own copies, by reeve_outcome, to be compared by address.

  struct Program *program; // The one that runs.
  struct Program *loading; // Set while scripts load. They can only declare then.
  struct TestRun *test;    // Set in a world that a test owns.
  Symbol state_owner;      // Of the callback under way.
  uint32_t memory_slots;   // How many slots KEPT_MEMORIES has room for.
  Encoder scratch;

  JobFn *job;
  void *job_argument;
  bool ran_out_of_memory; // In the core, since this was last cleared.

  size_t heap_bytes, heap_after_cycle, bytes_since_tick;
  bool is_collecting;

  char text[ERROR_CAPACITY]; // The latest reason, or the latest error with its traceback.
} LuaHost;

// Finds the world's Lua host, or gives it one.
reeve_status host_for(reeve_world *world, LuaHost **host);

static inline LuaHost *host_of(lua_State *L) {
  void *host;
  lua_getallocf(L, &host);
  return host;
}

static inline reeve_world *world_of(lua_State *L) {
  return host_of(L)->world;
}

static inline void push_kept(lua_State *L, Kept kept) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, host_of(L)->kept[kept]);
}

// Pops a value into the place of a kept one. It allocates nothing, unless the value is nil.
static inline void replace_kept(lua_State *L, Kept kept) {
  lua_rawseti(L, LUA_REGISTRYINDEX, host_of(L)->kept[kept]);
}

// Runs a job. On REEVE_SCRIPT_ERROR or REEVE_NO_MEMORY the message is in `host->text`.
reeve_status protect(LuaHost *host, JobFn *job, void *argument);

// Calls the function below `arguments` values, which has KEPT_ERROR_HANDLER just below it.
// Fails as protect() does. The caller restores the stack.
reeve_status call_protected(LuaHost *host, int arguments, int results);

#endif
