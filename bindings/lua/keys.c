// Sorts and checks keys.
#include "lua/keys.h"

#include "core/spelling.h"
#include "lua/values.h"

#include <string.h>

typedef enum KeyRank { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_ACTOR, RANK_OTHER } KeyRank;

typedef struct Key {
  KeyRank rank;
  int position; // In the unsorted list.
  double number;
  int64_t integer; // Tells apart integers that are one double.
  const char *text;
  size_t length;
} Key;

static Key read_key(lua_State *L, int position) {
  Key key = {.rank = RANK_OTHER, .position = position};
  switch (lua_type(L, -1)) {
  case LUA_TNUMBER:
    key.rank = RANK_NUMBER;
    key.number = lua_tonumber(L, -1);
    key.integer = vm_is_integer(L, -1) ? lua_tointeger(L, -1) : INT64_MAX;
    break;
  case LUA_TSTRING:
    key.rank = RANK_STRING;
    key.text = lua_tolstring(L, -1, &key.length);
    break;
  case LUA_TBOOLEAN:
    key.rank = RANK_BOOLEAN;
    key.integer = lua_toboolean(L, -1);
    break;
  case LUA_TLIGHTUSERDATA:
    key.rank = RANK_ACTOR;
    key.integer = (int64_t)to_actor_number(L, -1);
    break;
  default:
    break;
  }
  return key;
}

static int compare_keys(const void *left, const void *right) {
  const Key *a = left;
  const Key *b = right;
  if (a->rank != b->rank)
    return COMPARE(a->rank, b->rank);
  if (a->rank == RANK_STRING) {
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : COMPARE(a->length, b->length);
  }
  return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->integer, b->integer);
}

int push_sorted_keys(lua_State *L, int table) {
  table = lua_absindex(L, table);
  luaL_checkstack(L, 6, "no room to sort keys");
  lua_newtable(L);
  int unsorted = lua_gettop(L);
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_rawseti(L, unsorted, ++count)) {
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
  }
  Key *keys = lua_newuserdata(L, (size_t)count * sizeof *keys);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, unsorted, i + 1);
    keys[i] = read_key(L, i + 1);
    lua_pop(L, 1);
  }
  sort_items(keys, (size_t)count, sizeof *keys, compare_keys);

  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, unsorted, keys[i].position);
    lua_rawseti(L, -2, i + 1);
  }
  lua_replace(L, unsorted);
  lua_pop(L, 1);
  return count;
}

static const char *check_field_name(lua_State *L, const char *subject) {
  if (lua_type(L, -1) != LUA_TSTRING)
    raise_error(L, "%s: a field's name must be a string, not %s", subject, describe_type(L, -1));
  return lua_tostring(L, -1);
}

static _Noreturn void raise_misspelt(lua_State *L, const char *subject, Speller *speller) {
  raise_error(L, "%s: unknown field \"%.*s\"%s", subject, REEVE_MAX_NAME, speller->wrong,
              speller_hint(speller));
}

static bool is_known(lua_State *L, int key, const char *const *known) {
  const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : NULL;
  while (name && *known && strcmp(*known, name) != 0)
    known++;
  return name && *known;
}

// Of several unknown keys the error names the least, so that it is the same in every run.
static _Noreturn void raise_least_unknown(lua_State *L, int table, const char *const *known,
                                          const char *subject) {
  push_sorted_keys(L, table);
  for (int i = 1; vm_get_at(L, -1, i) != LUA_TNIL && is_known(L, -1, known); i++)
    lua_pop(L, 1);
  Speller speller;
  speller_start(&speller, check_field_name(L, subject));
  for (; *known; known++)
    speller_consider(&speller, *known);
  raise_misspelt(L, subject, &speller);
}

void check_keys(lua_State *L, int table, const char *const *known, const char *subject) {
  table = lua_absindex(L, table);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
    if (!is_known(L, -2, known))
      raise_least_unknown(L, table, known, subject);
}

void raise_unknown_key(lua_State *L, int table, const char *subject) {
  table = lua_absindex(L, table);
  Speller speller;
  speller_start(&speller, check_field_name(L, subject));
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING)
      speller_consider(&speller, lua_tostring(L, -2));
  raise_misspelt(L, subject, &speller);
}
