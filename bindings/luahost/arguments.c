// Checks and converts what the host's Lua passes in.
#include "luahost/arguments.h"

#include "luahost/data.h"

#include <string.h>

// Also covers what a callback pushes before it is protected, when growing the stack must not fail.
enum { SPARE_SLOTS = 12 };

static void make_room(lua_State *L) {
  luaL_checkstack(L, SPARE_SLOTS, "too many values in one call");
}

int push_field(lua_State *L, int table, const char *name) {
  make_room(L);
  lua_getfield(L, table, name);
  return lua_isnil(L, -1) ? 0 : lua_gettop(L);
}

int push_item(lua_State *L, int list, size_t position) {
  make_room(L);
  lua_rawgeti(L, list, (int)position);
  return lua_gettop(L);
}

void *push_array(lua_State *L, size_t count, size_t item_size) {
  make_room(L);
  return lua_newuserdata(L, count * item_size);
}

void check_type(lua_State *L, int index, int type, const char *what) {
  if (lua_type(L, index) != type)
    luaL_error(L, "%s must be a %s, not %s", what, lua_typename(L, type), luaL_typename(L, index));
}

void check_fields(lua_State *L, int table, const char *what, const char *const *known) {
  check_type(L, table, LUA_TTABLE, what);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    const char *name = read_text(L, -2, "a field's name");
    const char *const *match = known;
    while (*match && strcmp(*match, name) != 0)
      match++;
    if (!*match)
      luaL_error(L, "%s has the unknown field \"%s\"", what, name);
  }
}

bool to_integer(lua_State *L, int index, int64_t *integer) {
#if LUA_VERSION_NUM > 501
  if (lua_isinteger(L, index)) {
    *integer = lua_tointeger(L, index);
    return true;
  }
#endif
  double number = lua_tonumber(L, index);
  if (!(number >= -0x1p53 && number <= 0x1p53))
    return false;
  *integer = (int64_t)number;
  return (double)*integer == number;
}

int64_t read_integer(lua_State *L, int index, const char *what, int64_t least, int64_t most) {
  int64_t integer = 0;
  check_type(L, index, LUA_TNUMBER, what);
  if (!to_integer(L, index, &integer) || integer < least || integer > most)
    luaL_error(L, "%s must be a whole number in range, not %f", what, lua_tonumber(L, index));
  return integer;
}

uint64_t read_count(lua_State *L, int index, const char *what) {
  return (uint64_t)read_integer(L, index, what, 0, INT64_MAX);
}

double read_number(lua_State *L, int index, const char *what) {
  check_type(L, index, LUA_TNUMBER, what);
  return lua_tonumber(L, index);
}

double read_attr_value(lua_State *L, int index) {
  return lua_isboolean(L, index) ? lua_toboolean(L, index) : read_number(L, index, "an attribute");
}

const char *read_bytes(lua_State *L, int index, const char *what, size_t *size) {
  check_type(L, index, LUA_TSTRING, what);
  return lua_tolstring(L, index, size);
}

const char *read_text(lua_State *L, int index, const char *what) {
  size_t size;
  const char *text = read_bytes(L, index, what, &size);
  if (strlen(text) != size)
    luaL_error(L, "%s must not hold a zero byte", what);
  return text;
}

size_t read_length(lua_State *L, int list, const char *what) {
  check_type(L, list, LUA_TTABLE, what);
  return lua_rawlen(L, list);
}

const char **read_texts(lua_State *L, int list, const char *what, size_t *count) {
  *count = read_length(L, list, what);
  const char **texts = push_array(L, *count, sizeof *texts);
  for (size_t i = 0; i < *count; i++)
    texts[i] = read_text(L, push_item(L, list, i + 1), "a list's item");
  return texts;
}

reeve_cell read_cell(lua_State *L, int first) {
  reeve_cell cell;
  cell.x = (int32_t)read_integer(L, first, "x", INT32_MIN, INT32_MAX);
  cell.y = (int32_t)read_integer(L, first + 1, "y", INT32_MIN, INT32_MAX);
  cell.z = (int32_t)read_integer(L, first + 2, "z", INT32_MIN, INT32_MAX);
  return cell;
}

static void refuse_as_gone(lua_State *L, int index, const char *what) {
  lua_pushvalue(L, index);
  lua_pushfstring(L, "there is no %s #%s", what, lua_tostring(L, -1));
  refuse(L, REEVE_STALE);
}

reeve_actor read_actor(lua_State *L, int index, const char *what) {
  reeve_actor actor = CALL(L, find_by_number, read_count(L, index, what));
  if (!actor.id)
    refuse_as_gone(L, index, "actor");
  return actor;
}

reeve_village read_village(lua_State *L, int index) {
  uint64_t number = read_count(L, index, "the village");
  reeve_village village;
  for (size_t i = 0; (village = CALL(L, village_at, i)).id; i++)
    if (world_of(L)->library.village_number(village) == number)
      return village;
  refuse_as_gone(L, index, "village");
  return village;
}

static uint32_t read_part(lua_State *L, int table, const char *name, double *part, uint32_t bit) {
  int at = push_field(L, table, name);
  if (!at)
    return 0;
  *part = read_number(L, at, name);
  return bit;
}

reeve_record read_record(lua_State *L, int index) {
  static const char *const fields[] = {"actor", "target", "x",    "y", "z",
                                       "value", "label",  "data", NULL};
  reeve_record record = {0};
  if (lua_isnoneornil(L, index))
    return record;
  check_fields(L, index, "the record", fields);
  record.has |= read_part(L, index, "x", &record.x, REEVE_HAS_X);
  record.has |= read_part(L, index, "y", &record.y, REEVE_HAS_Y);
  record.has |= read_part(L, index, "z", &record.z, REEVE_HAS_Z);
  record.has |= read_part(L, index, "value", &record.value, REEVE_HAS_VALUE);
  int at;
  if ((at = push_field(L, index, "actor")))
    record.actor = read_actor(L, at, "actor");
  if ((at = push_field(L, index, "target")))
    record.target = read_actor(L, at, "target");
  if ((at = push_field(L, index, "label")))
    record.label = read_text(L, at, "label");
  if ((at = push_field(L, index, "data")))
    record.data = push_packed(L, at, &record.data_size);
  return record;
}
