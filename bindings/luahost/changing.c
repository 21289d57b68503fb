// The methods that change a world, and so cannot be called from a callback.
#include "luahost/arguments.h"
#include "luahost/results.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <time.h>

static int done(lua_State *L, reeve_status status) {
  check_status(L, status);
  lua_pushboolean(L, true);
  return 1;
}

static reeve_actor subject(lua_State *L) {
  return read_actor(L, 2, "the actor");
}

// Pushes the field even if it is nil, for the reader to complain about.
static int push_required(lua_State *L, int table, const char *name) {
  push_field(L, table, name);
  return lua_gettop(L);
}

static const reeve_source *read_sources(lua_State *L, int list, size_t *count) {
  *count = read_length(L, list, "sources");
  reeve_source *sources = push_array(L, *count, sizeof *sources);
  for (size_t i = 0; i < *count; i++) {
    int item = push_item(L, list, i + 1);
    check_type(L, item, LUA_TTABLE, "a source");
    sources[i].mod = read_text(L, push_required(L, item, "mod"), "mod");
    sources[i].path = read_text(L, push_required(L, item, "path"), "path");
    sources[i].text = read_bytes(L, push_required(L, item, "text"), "text", &sources[i].size);
  }
  return sources;
}

static const reeve_load_def *read_load_def(lua_State *L, reeve_load_def *def) {
  static const char *const fields[] = {"mods", "sources", "encoding", NULL};
  if (lua_isnoneornil(L, 2))
    return NULL;
  check_fields(L, 2, "the definition", fields);
  world_of(L)->library.load_def_init(def, sizeof *def);
  int at;
  if ((at = push_field(L, 2, "mods")))
    def->mods = read_texts(L, at, "mods", &def->mod_count);
  if ((at = push_field(L, 2, "sources")))
    def->sources = read_sources(L, at, &def->source_count);
  if ((at = push_field(L, 2, "encoding")))
    def->encoding = read_text(L, at, "encoding");
  return def;
}

static int load(lua_State *L) {
  reeve_load_def def;
  return done(L, CALL(L, load, read_load_def(L, &def)));
}

static int reload(lua_State *L) {
  reeve_load_def def;
  return done(L, CALL(L, reload, read_load_def(L, &def)));
}

static int watch(lua_State *L) {
  bool changed;
  CHECK(L, watch, &changed);
  lua_pushboolean(L, changed);
  return 1;
}

static int tick(lua_State *L) {
  return done(L, CALL0(L, tick));
}

static const reeve_attr *read_attrs(lua_State *L, int table, size_t *count) {
  check_type(L, table, LUA_TTABLE, "attrs");
  int first = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, table); lua_pushvalue(L, -2)) {
    luaL_checkstack(L, LUA_MINSTACK, "too many attributes");
    ++*count;
  }
  reeve_attr *attrs = push_array(L, *count, sizeof *attrs);
  for (size_t i = 0; i < *count; i++, first += 2)
    attrs[i] =
        (reeve_attr){read_text(L, first, "an attribute's name"), read_attr_value(L, first + 1)};
  return attrs;
}

static double read_coordinate(lua_State *L, const char *name) {
  int at = push_field(L, 2, name);
  return at ? read_number(L, at, name) : 0;
}

static int spawn(lua_State *L) {
  static const char *const fields[] = {"kind", "x", "y", "z", "facing", "host_id", "attrs", NULL};
  reeve_spawn_def def;
  check_fields(L, 2, "the definition", fields);
  world_of(L)->library.spawn_def_init(&def, sizeof def);
  def.kind = read_text(L, push_required(L, 2, "kind"), "kind");
  def.x = read_coordinate(L, "x");
  def.y = read_coordinate(L, "y");
  def.z = read_coordinate(L, "z");
  int at;
  if ((at = push_field(L, 2, "facing")))
    def.facing = (int)read_integer(L, at, "facing", INT_MIN, INT_MAX);
  if ((at = push_field(L, 2, "host_id")))
    def.host_id = read_count(L, at, "host_id");
  if ((at = push_field(L, 2, "attrs")))
    def.attrs = read_attrs(L, at, &def.attr_count);
  reeve_actor actor;
  CHECK(L, spawn, &def, &actor);
  push_actor(L, actor);
  return 1;
}

static int despawn(lua_State *L) {
  return done(L, CALL(L, despawn, subject(L)));
}

static int set_position(lua_State *L) {
  double x = read_number(L, 3, "x"), y = read_number(L, 4, "y"), z = read_number(L, 5, "z");
  return done(L, CALL(L, set_position, subject(L), x, y, z));
}

static int set_facing(lua_State *L) {
  int facing = (int)read_integer(L, 3, "facing", INT_MIN, INT_MAX);
  return done(L, CALL(L, set_facing, subject(L), facing));
}

static int set_host_id(lua_State *L) {
  return done(L, CALL(L, set_host_id, subject(L), read_count(L, 3, "the host id")));
}

static int set_attr(lua_State *L) {
  const char *name = read_text(L, 3, "the attribute's name");
  return done(L, CALL(L, set_attr, subject(L), name, read_attr_value(L, 4)));
}

static int enter_map(lua_State *L) {
  return done(L, CALL(L, enter_map, subject(L)));
}

static int rethink(lua_State *L) {
  return done(L, CALL(L, rethink, subject(L)));
}

static uint64_t read_monotonic_clock(void *user) {
  (void)user;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static int set_profiling(lua_State *L) {
  luaL_checktype(L, 2, LUA_TBOOLEAN);
  reeve_clock_fn *clock = lua_toboolean(L, 2) ? read_monotonic_clock : NULL;
  return done(L, CALL(L, set_clock, clock));
}

static int intend(lua_State *L) {
  const char *intent = read_text(L, 3, "the intent");
  unsigned flags = lua_toboolean(L, 5) ? REEVE_REPLACE : 0;
  reeve_record record = read_record(L, 4);
  return done(L, CALL(L, intend, subject(L), intent, &record, flags));
}

static int finish(lua_State *L) {
  const char *completed = lua_isnoneornil(L, 4) ? NULL : read_text(L, 4, "completed");
  return done(L, CALL(L, finish, subject(L), read_count(L, 3, "the action id"), completed));
}

static int emit(lua_State *L) {
  const char *event = read_text(L, 2, "the event");
  reeve_record record = read_record(L, 3);
  return done(L, CALL(L, emit, event, &record));
}

static int set_block(lua_State *L) {
  return done(L, CALL(L, set_block, read_cell(L, 2), read_text(L, 5, "the block")));
}

static int fill(lua_State *L) {
  return done(L, CALL(L, fill, read_cell(L, 2), read_cell(L, 5), read_text(L, 8, "the block")));
}

static int blocks_changed(lua_State *L) {
  return done(L, CALL(L, blocks_changed, read_cell(L, 2), read_cell(L, 5)));
}

static int search_pois(lua_State *L) {
  return done(L, CALL(L, search_pois, read_cell(L, 2)));
}

static int forget_unclaimed(lua_State *L) {
  return done(L, CALL0(L, forget_unclaimed));
}

static int save(lua_State *L) {
  const void *bytes;
  size_t size;
  CHECK(L, save, &bytes, &size);
  lua_pushlstring(L, bytes, size);
  return 1;
}

static int restore(lua_State *L) {
  size_t size;
  const char *bytes = read_bytes(L, 2, "the snapshot", &size);
  return done(L, CALL(L, restore, bytes, size));
}

// As text, since LuaJIT's numbers hold only 53 bits.
static int hash(lua_State *L) {
  uint64_t value;
  char digits[17];
  CHECK(L, hash, &value);
  snprintf(digits, sizeof digits, "%016" PRIx64, value);
  lua_pushstring(L, digits);
  return 1;
}

static int hand_over(lua_State *L) {
  const void *bytes;
  size_t size;
  CHECK(L, hand_over, subject(L), &bytes, &size);
  lua_pushlstring(L, bytes, size);
  return 1;
}

static int take_over(lua_State *L) {
  size_t size;
  const char *bytes = read_bytes(L, 2, "the traveller", &size);
  double x = read_number(L, 3, "x"), y = read_number(L, 4, "y"), z = read_number(L, 5, "z");
  reeve_actor actor;
  CHECK(L, take_over, bytes, size, x, y, z, &actor);
  push_actor(L, actor);
  return 1;
}

const luaL_Reg changing_methods[] = {
    {"load", load},
    {"reload", reload},
    {"watch", watch},
    {"tick", tick},
    {"spawn", spawn},
    {"despawn", despawn},
    {"set_position", set_position},
    {"set_facing", set_facing},
    {"set_host_id", set_host_id},
    {"set_attr", set_attr},
    {"enter_map", enter_map},
    {"rethink", rethink},
    {"set_profiling", set_profiling},
    {"intend", intend},
    {"finish", finish},
    {"emit", emit},
    {"set_block", set_block},
    {"fill", fill},
    {"blocks_changed", blocks_changed},
    {"search_pois", search_pois},
    {"forget_unclaimed", forget_unclaimed},
    {"save", save},
    {"restore", restore},
    {"hash", hash},
    {"hand_over", hand_over},
    {"take_over", take_over},
    {0},
};
