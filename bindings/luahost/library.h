// Opens libreeve so that it calls its own Lua, and not the host's.
#ifndef REEVE_LUAHOST_LIBRARY_H
#define REEVE_LUAHOST_LIBRARY_H

#include "reeve.h"

// clang-format off
#define LIBRARY_FUNCTIONS(X)                                                                       \
  X(version) X(status_text) X(world_def_init) X(world_create) X(world_destroy) X(error) X(tick)    \
  X(now) X(load_def_init) X(load) X(reload) X(watch) X(last_reload) X(source_at) X(warning_at)     \
  X(spawn_def_init) X(spawn) X(despawn) X(actor_count) X(actor_number) X(find_by_number)           \
  X(find_by_host_id) X(describe) X(set_position) X(set_facing) X(set_host_id) X(set_attr)          \
  X(get_attr) X(enter_map) X(rethink) X(intend) X(finish) X(emit) X(get_block) X(set_block)        \
  X(fill) X(blocks_changed) X(village_at) X(find_village_near) X(village_number)                   \
  X(describe_village) X(list_pois) X(search_pois) X(describe_dweller) X(explain_village)           \
  X(event_at) X(save) X(restore) X(forget_unclaimed) X(hash) X(hand_over) X(take_over) X(explain)  \
  X(format_decision) X(starvation_at) X(callback_stats_at) X(fault_count) X(next_actor) \
  X(phase_stats_at) X(set_clock)
// clang-format on

typedef struct Library {
#define DECLARE(name) __typeof__(reeve_##name) *(name);
  LIBRARY_FUNCTIONS(DECLARE)
#undef DECLARE
} Library;

// A null `path` looks beside the module, and then by soname. Returns null, or why it failed.
// The library stays loaded for the life of the process.
const char *library_open(Library *library, const char *path);

#endif
