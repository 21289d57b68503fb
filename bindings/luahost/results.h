// Copies the structs of reeve.h into Lua tables. Null, none and "does not apply" become nil.
#ifndef REEVE_LUAHOST_RESULTS_H
#define REEVE_LUAHOST_RESULTS_H

#include "luahost/world.h"

// Pops a value onto the end of the list below it.
void append(lua_State *L);

void push_actor(lua_State *L, reeve_actor actor);
void push_village(lua_State *L, reeve_village village);
void push_cell(lua_State *L, reeve_cell cell);
void push_record(lua_State *L, const reeve_record *record);
void push_event(lua_State *L, const reeve_event *event);
void push_actor_info(lua_State *L, const reeve_actor_info *info);
void push_village_info(lua_State *L, const reeve_village_info *info);
void push_poi(lua_State *L, const reeve_poi *poi);
void push_dweller(lua_State *L, const reeve_dweller_info *info);
void push_village_report(lua_State *L, const reeve_village_report *report);
void push_reload_report(lua_State *L, const reeve_reload_report *report);
void push_source(lua_State *L, const reeve_source *source);
void push_decision(lua_State *L, const reeve_decision *decision);
void push_starvation(lua_State *L, const reeve_starvation *starvation);
void push_callback_stats(lua_State *L, const reeve_callback_stats *stats);
void push_phase_stats(lua_State *L, const reeve_phase_stats *stats);

#endif
