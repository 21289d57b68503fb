// The actor type: reading and writing its fields, and finding its methods.
#include "core/spelling.h"
#include "core/village_script.h"
#include "lua/api/api.h"
#include "lua/script_data.h"
#include "lua/values.h"

#include <inttypes.h>
#include <string.h>

typedef enum Field {
  FIELD_ID,
  FIELD_HOST_ID,
  FIELD_KIND,
  FIELD_X,
  FIELD_Y,
  FIELD_Z,
  FIELD_FACING,
  FIELD_HOST_MOVES,
  FIELD_MEMORY,
  FIELD_ACTION,
  FIELD_BEHAVIOR,
  FIELD_VILLAGE,
  FIELD_PROFESSION,
  FIELD_DWELLER,
  FIELD_COUNT,
} Field;

static const char *const field_names[FIELD_COUNT] = {
    "id",         "host_id", "kind",   "x",        "y",       "z",          "facing",
    "host_moves", "memory",  "action", "behavior", "village", "profession", "dweller"};

static const luaL_Reg *const method_lists[] = {actor_methods, actor_intent_methods,
                                               actor_report_methods, actor_dweller_methods};

// The metamethods' upvalue. It maps a name to a method, a Field, or an attribute's Symbol.
#define MEMBERS lua_upvalueindex(1)

// Stops, and returns true, at the first member's name for which `visit` does.
static bool visit_members(bool (*visit)(void *user, const char *name), void *user) {
  for (size_t i = 0; i < FIELD_COUNT; i++)
    if (visit(user, field_names[i]))
      return true;
  for (size_t i = 0; i < COUNT_OF(method_lists); i++)
    for (const luaL_Reg *method = method_lists[i]; method->name; method++)
      if (visit(user, method->name))
        return true;
  return false;
}

static bool equals(void *wanted, const char *name) {
  return strcmp(wanted, name) == 0;
}

bool is_actor_member(const char *name) {
  return visit_members(equals, (void *)name);
}

reeve_actor check_self(lua_State *L) {
  if (!lua_islightuserdata(L, 1))
    raise_error(L, "an actor's method is called with a colon, as in actor:is_valid()");
  return world_actor_id(world_of(L), to_actor_number(L, 1));
}

static const reeve_actor_info *describe(lua_State *L, reeve_actor actor) {
  const reeve_actor_info *info;
  check(L, reeve_describe(world_of(L), actor, &info));
  return info;
}

static KindFacts facts_of(lua_State *L, reeve_actor actor) {
  KindFacts facts;
  check(L, script_kind_facts(world_of(L), actor, &facts));
  return facts;
}

static bool consider(void *speller, const char *name) {
  speller_consider(speller, name);
  return false;
}

static _Noreturn void raise_unknown_field(lua_State *L, reeve_actor actor, const char *name) {
  Speller speller;
  speller_start(&speller, name);
  visit_members(consider, &speller);
  KindFacts facts = facts_of(L, actor);
  for (size_t i = 0; i < facts.attr_count; i++)
    speller_consider(&speller, facts.attrs[i].name);
  raise_error(L, "kind \"%s\" has no attribute or field \"%.*s\"%s", describe(L, actor)->kind,
              REEVE_MAX_NAME, name, speller_hint(&speller));
}

// The key is at 2, and what MEMBERS has for it is on top.
static const AttrDecl *find_attr(lua_State *L, reeve_actor actor, double *value) {
  reeve_world *world = world_of(L);
  Symbol name = lua_touserdata(L, -1);
  bool is_new = !name;
  if (is_new)
    name = symbol_find(world_symbols(world), check_text(L, 2, "the name of an actor's field"));
  const AttrDecl *attr;
  check(L, script_get_attr(world, actor, name, &attr, value));
  if (!attr)
    raise_unknown_field(L, actor, lua_tostring(L, 2));
  if (is_new) {
    lua_pushvalue(L, 2);
    lua_pushlightuserdata(L, (void *)name);
    lua_rawset(L, MEMBERS);
  }
  return attr;
}

static void push_host_id(lua_State *L, uint64_t host_id) {
  if (host_id)
    lua_pushinteger(L, (lua_Integer)host_id);
  else
    lua_pushnil(L);
}

static void push_field(lua_State *L, reeve_actor actor, Field field) {
  if (field == FIELD_ID) {
    lua_pushinteger(L, (lua_Integer)number_of(actor));
    return;
  }
  const reeve_actor_info *info = describe(L, actor);
  switch (field) {
  case FIELD_X:
    push_number(L, info->x);
    break;
  case FIELD_Y:
    push_number(L, info->y);
    break;
  case FIELD_Z:
    push_number(L, info->z);
    break;
  case FIELD_FACING:
    lua_pushinteger(L, info->facing);
    break;
  case FIELD_HOST_ID:
    push_host_id(L, info->host_id);
    break;
  case FIELD_HOST_MOVES:
    lua_pushboolean(L, facts_of(L, actor).host_moves);
    break;
  case FIELD_MEMORY:
    push_memory(L, actor);
    break;
  case FIELD_ACTION:
    lua_pushstring(L, info->action);
    break;
  case FIELD_BEHAVIOR:
    lua_pushstring(L, info->behavior);
    break;
  case FIELD_VILLAGE:
    push_village(L, check_dweller_info(L, actor)->village);
    break;
  case FIELD_DWELLER:
    push_dweller_role(L, actor);
    break;
  case FIELD_PROFESSION:
    lua_pushstring(L, check_dweller_info(L, actor)->profession);
    break;
  default:
    lua_pushstring(L, info->kind);
    break;
  }
}

static int get_field(lua_State *L) {
  lua_pushvalue(L, 2);
  int type = vm_get(L, MEMBERS);
  if (type == LUA_TFUNCTION)
    return 1;
  reeve_actor actor = check_self(L);
  if (type == LUA_TNUMBER) {
    push_field(L, actor, (Field)lua_tointeger(L, -1));
    return 1;
  }
  double value;
  const AttrDecl *attr = find_attr(L, actor, &value);
  push_attr_value(L, value, attr->is_boolean);
  return 1;
}

static void set_own_field(lua_State *L, reeve_actor actor, Field field) {
  if (field == FIELD_FACING) {
    check(L, reeve_set_facing(world_of(L), actor, check_facing_value(L, 3)));
  } else if (field == FIELD_PROFESSION) {
    check(L, script_set_profession(world_of(L), actor, check_optional_text(L, 3, "profession")));
  } else if (field == FIELD_MEMORY) {
    describe(L, actor);
    check_type(L, 3, LUA_TTABLE, "memory");
    reserve_memories(L);
    lua_pushvalue(L, 3);
    set_memory(L, actor);
  } else {
    bool is_position = field >= FIELD_X && field <= FIELD_Z;
    raise_error(L, "an actor's \"%s\" is read-only%s", lua_tostring(L, 2),
                is_position ? ": use actor:teleport(x, y, z)" : "");
  }
}

static int set_field(lua_State *L) {
  reeve_actor actor = check_self(L);
  lua_pushvalue(L, 2);
  int type = vm_get(L, MEMBERS);
  if (type == LUA_TNUMBER || type == LUA_TFUNCTION) {
    set_own_field(L, actor, type == LUA_TNUMBER ? (Field)lua_tointeger(L, -1) : FIELD_COUNT);
    return 0;
  }
  double value;
  const AttrDecl *attr = find_attr(L, actor, &value);
  check(L, script_set_attr(world_of(L), actor, attr, check_attr(L, 3, attr)));
  return 0;
}

static void push_actor_text(lua_State *L, reeve_actor actor) {
  const reeve_actor_info *info;
  bool is_there = reeve_describe(world_of(L), actor, &info) == REEVE_OK;
  char text[REEVE_MAX_NAME + 32];
  TextWriter out = text_writer_on(text, sizeof text);
  text_append(&out, "%s#%" PRIu64, is_there ? info->kind : "gone", number_of(actor));
  lua_pushstring(L, text);
}

static int to_string(lua_State *L) {
  push_actor_text(L, check_self(L));
  return 1;
}

static int concatenate(lua_State *L) {
  for (int side = 1; side <= 2; side++) {
    if (lua_islightuserdata(L, side))
      push_actor_text(L, check_actor(L, side, "the operand"));
    else if (lua_isstring(L, side))
      lua_pushvalue(L, side);
    else
      raise_error(L, "attempt to concatenate an actor and %s", describe_type(L, side));
  }
  lua_concat(L, 2);
  return 1;
}

static int refuse_operator(lua_State *L) {
  raise_error(L, "attempt to %s", lua_tostring(L, lua_upvalueindex(1)));
}

// The VM's own messages would speak of a userdata.
static void add_refusals(lua_State *L) {
  static const char arithmetic[] = "perform arithmetic on an actor: use one of its attributes";
  static const char ordering[] = "order actors: compare a field, such as id";
  static const struct {
    const char *metamethod, *attempt;
  } refusals[] = {
      {"__add", arithmetic},
      {"__sub", arithmetic},
      {"__mul", arithmetic},
      {"__div", arithmetic},
      {"__mod", arithmetic},
      {"__idiv", arithmetic},
      {"__pow", arithmetic},
      {"__unm", arithmetic},
      {"__lt", ordering},
      {"__le", ordering},
      {"__len", "get the length of an actor, which is not a list"},
      {"__pairs", "traverse an actor, which is not a table"},
  };
  for (size_t i = 0; i < COUNT_OF(refusals); i++) {
    lua_pushstring(L, refusals[i].attempt);
    lua_pushcclosure(L, refuse_operator, 1);
    lua_setfield(L, -2, refusals[i].metamethod);
  }
}

static void push_members(lua_State *L) {
  lua_newtable(L);
  for (int field = 0; field < FIELD_COUNT; field++)
    set_number_field(L, field_names[field], field);
  for (size_t i = 0; i < COUNT_OF(method_lists); i++)
    luaL_setfuncs(L, method_lists[i], 0);
}

void open_actor_type(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__index", get_field},
                                         {"__newindex", set_field},
                                         {"__tostring", to_string},
                                         {"__concat", concatenate},
                                         {NULL, NULL}};
  push_actor_number(L, 1); // All light userdata share one metatable.
  lua_newtable(L);
  push_members(L);
  luaL_setfuncs(L, metamethods, 1);
  add_refusals(L);
  set_text_field(L, "__metatable", "actor");
  lua_setmetatable(L, -2);
  lua_pop(L, 1);
}
