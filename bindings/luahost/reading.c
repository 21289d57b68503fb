// The methods that only read a world, which callbacks may call too.
#include "luahost/arguments.h"
#include "luahost/results.h"

// The body of a method that lists what one of the library's `*_at` functions gives.
#define RETURN_ALL(function, push)                                                                 \
  const void *item;                                                                                \
  lua_newtable(L);                                                                                 \
  for (size_t i = 0; (item = CALL(L, function, i)); i++) {                                         \
    push(L, item);                                                                                 \
    append(L);                                                                                     \
  }                                                                                                \
  return 1

static int version(lua_State *L) {
  lua_pushstring(L, world_of(L)->library.version());
  return 1;
}

static int now(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)CALL0(L, now));
  return 1;
}

static int actor_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)CALL0(L, actor_count));
  return 1;
}

static int fault_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)CALL0(L, fault_count));
  return 1;
}

static int events(lua_State *L) {
  RETURN_ALL(event_at, push_event);
}

static int sources(lua_State *L) {
  RETURN_ALL(source_at, push_source);
}

static int warnings(lua_State *L) {
  RETURN_ALL(warning_at, lua_pushstring);
}

static int starvation(lua_State *L) {
  RETURN_ALL(starvation_at, push_starvation);
}

static int callback_stats(lua_State *L) {
  RETURN_ALL(callback_stats_at, push_callback_stats);
}

static int phase_stats(lua_State *L) {
  RETURN_ALL(phase_stats_at, push_phase_stats);
}

static int last_reload(lua_State *L) {
  const reeve_reload_report *report = CALL0(L, last_reload);
  if (report)
    push_reload_report(L, report);
  else
    lua_pushnil(L);
  return 1;
}

static int actors(lua_State *L) {
  lua_newtable(L);
  for (reeve_actor actor = {0}; (actor = CALL(L, next_actor, actor)).id;) {
    push_actor(L, actor);
    append(L);
  }
  return 1;
}

static int is_valid(lua_State *L) {
  lua_pushboolean(L, CALL(L, find_by_number, read_count(L, 2, "the actor")).id != 0);
  return 1;
}

static int find_by_host_id(lua_State *L) {
  push_actor(L, CALL(L, find_by_host_id, read_count(L, 2, "the host id")));
  return 1;
}

static int describe(lua_State *L) {
  const reeve_actor_info *info;
  CHECK(L, describe, read_actor(L, 2, "the actor"), &info);
  push_actor_info(L, info);
  return 1;
}

static int get_attr(lua_State *L) {
  double value;
  const char *name = read_text(L, 3, "the attribute's name");
  CHECK(L, get_attr, read_actor(L, 2, "the actor"), name, &value);
  lua_pushnumber(L, value);
  return 1;
}

static int get_block(lua_State *L) {
  const char *block;
  CHECK(L, get_block, read_cell(L, 2), &block);
  lua_pushstring(L, block);
  return 1;
}

static int villages(lua_State *L) {
  reeve_village village;
  lua_newtable(L);
  for (size_t i = 0; (village = CALL(L, village_at, i)).id; i++) {
    push_village(L, village);
    append(L);
  }
  return 1;
}

static int find_village_near(lua_State *L) {
  push_village(L, CALL(L, find_village_near, read_cell(L, 2)));
  return 1;
}

static int describe_village(lua_State *L) {
  const reeve_village_info *info;
  CHECK(L, describe_village, read_village(L, 2), &info);
  push_village_info(L, info);
  return 1;
}

static int list_pois(lua_State *L) {
  const reeve_poi *pois;
  size_t count;
  reeve_village village = lua_isnoneornil(L, 2) ? (reeve_village){0} : read_village(L, 2);
  CHECK(L, list_pois, village, &pois, &count);
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    push_poi(L, &pois[i]);
    append(L);
  }
  return 1;
}

static int describe_dweller(lua_State *L) {
  const reeve_dweller_info *info;
  CHECK(L, describe_dweller, read_actor(L, 2, "the actor"), &info);
  push_dweller(L, info);
  return 1;
}

static int explain_village(lua_State *L) {
  const reeve_village_report *report;
  CHECK(L, explain_village, read_village(L, 2), &report);
  push_village_report(L, report);
  return 1;
}

static int explain(lua_State *L) {
  const reeve_decision *decision;
  CHECK(L, explain, read_actor(L, 2, "the actor"), &decision);
  push_decision(L, decision);
  return 1;
}

static int format_decision(lua_State *L) {
  static const char *const formats[] = {"trace", "matrix_header", "matrix_row", "scores", NULL};
  const Library *library = &world_of(L)->library;
  reeve_format format = (reeve_format)luaL_checkoption(L, 3, "trace", formats);
  const reeve_decision *decision;
  CHECK(L, explain, read_actor(L, 2, "the actor"), &decision);
  size_t size = library->format_decision(decision, format, NULL, 0) + 1;
  char *text = push_array(L, size, 1);
  library->format_decision(decision, format, text, size);
  lua_pushstring(L, text);
  return 1;
}

const luaL_Reg reading_methods[] = {
    {"version", version},
    {"now", now},
    {"actor_count", actor_count},
    {"fault_count", fault_count},
    {"events", events},
    {"sources", sources},
    {"warnings", warnings},
    {"starvation", starvation},
    {"callback_stats", callback_stats},
    {"phase_stats", phase_stats},
    {"last_reload", last_reload},
    {"actors", actors},
    {"is_valid", is_valid},
    {"find_by_host_id", find_by_host_id},
    {"describe", describe},
    {"get_attr", get_attr},
    {"get_block", get_block},
    {"villages", villages},
    {"find_village_near", find_village_near},
    {"describe_village", describe_village},
    {"list_pois", list_pois},
    {"describe_dweller", describe_dweller},
    {"explain_village", explain_village},
    {"explain", explain},
    {"format_decision", format_decision},
    {0},
};
