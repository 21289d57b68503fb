// One function for each struct, with fields named as its members are.
#include "luahost/results.h"

#include "luahost/data.h"

// These set a field of the table on top of the stack.
#define SET_AS(name, push, value) (push(L, value), lua_setfield(L, -2, name))
#define SET(from, member, push) SET_AS(#member, push, (from)->member)
#define SET_LIST(from, member, count, push)                                                        \
  do {                                                                                             \
    lua_newtable(L);                                                                               \
    for (size_t i = 0; i < (from)->count; i++) {                                                   \
      push(L, (from)->member + i);                                                                 \
      append(L);                                                                                   \
    }                                                                                              \
    lua_setfield(L, -2, #member);                                                                  \
  } while (0)

static const char *const poi_types[] = {"bed", "bell", "job", "undefined"};
static const char *const poi_states[] = {"unassigned", "unclaimed", "claimed"};
static const char *const reload_stages[] = {"waiting", "done", "refused"};
static const char *const outcomes[] = {"failure", "success", "running"};
static const char *const step_types[] = {"scan", "same_frame", "group", "auto"};

void append(lua_State *L) {
  lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
}

static void push_count(lua_State *L, uint64_t count) {
  lua_pushinteger(L, (lua_Integer)count);
}

static void push_text_at(lua_State *L, const char *const *text) {
  lua_pushstring(L, *text);
}

static void push_id(lua_State *L, uint64_t id) {
  if (id)
    push_count(L, id);
  else
    lua_pushnil(L);
}

void push_actor(lua_State *L, reeve_actor actor) {
  push_id(L, world_of(L)->library.actor_number(actor));
}

void push_village(lua_State *L, reeve_village village) {
  push_id(L, world_of(L)->library.village_number(village));
}

void push_cell(lua_State *L, reeve_cell cell) {
  lua_createtable(L, 0, 3);
  SET(&cell, x, lua_pushinteger);
  SET(&cell, y, lua_pushinteger);
  SET(&cell, z, lua_pushinteger);
}

void push_record(lua_State *L, const reeve_record *record) {
  lua_newtable(L);
  SET(record, actor, push_actor);
  SET(record, target, push_actor);
  SET(record, label, lua_pushstring);
  if (record->has & REEVE_HAS_X)
    SET(record, x, lua_pushnumber);
  if (record->has & REEVE_HAS_Y)
    SET(record, y, lua_pushnumber);
  if (record->has & REEVE_HAS_Z)
    SET(record, z, lua_pushnumber);
  if (record->has & REEVE_HAS_VALUE)
    SET(record, value, lua_pushnumber);
  if (record->data_size > 0) {
    push_unpacked(L, record->data, record->data_size);
    lua_setfield(L, -2, "data");
  }
}

void push_event(lua_State *L, const reeve_event *event) {
  push_record(L, &event->record);
  SET(event, name, lua_pushstring);
  SET(event, kind, lua_pushstring);
  SET(event, host_id, push_id);
  SET(event, target_host_id, push_id);
  SET(event, reason, lua_pushstring);
  SET(event, action, lua_pushstring);
  SET(event, action_id, push_id);
  SET(event, ticks, push_id);
  SET(event, intent, lua_pushstring);
  SET(event, attr, lua_pushstring);
  SET(event, utility, lua_pushstring);
  SET(event, option, lua_pushstring);
  SET(event, village, push_village);
  if (event->attr && event->is_boolean) {
    SET_AS("value", lua_pushboolean, event->record.value != 0);
    SET_AS("previous", lua_pushboolean, event->previous != 0);
  } else if (event->attr) {
    SET(event, previous, lua_pushnumber);
  }
}

void push_actor_info(lua_State *L, const reeve_actor_info *info) {
  lua_newtable(L);
  SET(info, actor, push_actor);
  SET(info, host_id, push_id);
  SET(info, kind, lua_pushstring);
  SET(info, x, lua_pushnumber);
  SET(info, y, lua_pushnumber);
  SET(info, z, lua_pushnumber);
  SET(info, facing, lua_pushinteger);
  SET(info, action, lua_pushstring);
  SET(info, action_id, push_id);
  SET(info, behavior, lua_pushstring);
}

void push_village_info(lua_State *L, const reeve_village_info *info) {
  lua_newtable(L);
  SET(info, village, push_village);
  SET(info, low, push_cell);
  SET(info, high, push_cell);
  SET(info, anchor, push_cell);
  SET(info, center_x, lua_pushnumber);
  SET(info, center_y, lua_pushnumber);
  SET(info, center_z, lua_pushnumber);
  SET(info, beds, push_count);
  SET(info, claimed_beds, push_count);
  SET(info, villagers, push_count);
  SET(info, golems, push_count);
  SET(info, cats, push_count);
  SET(info, founded, push_count);
  SET(info, raid_ends, push_id);
  SET(info, is_removed, lua_pushboolean);
}

void push_poi(lua_State *L, const reeve_poi *poi) {
  lua_newtable(L);
  SET(poi, cell, push_cell);
  SET_AS("type", lua_pushstring, poi_types[poi->type]);
  SET_AS("state", lua_pushstring, poi_states[poi->state]);
  SET(poi, block, lua_pushstring);
  SET(poi, village, push_village);
  SET(poi, owners, push_count);
  SET(poi, capacity, push_count);
}

void push_dweller(lua_State *L, const reeve_dweller_info *info) {
  lua_newtable(L);
  SET(info, is_dweller, lua_pushboolean);
  SET(info, village, push_village);
  SET(info, profession, lua_pushstring);
  for (int type = REEVE_POI_BED; type <= REEVE_POI_JOB; type++)
    if (info->has_claim[type])
      SET_AS(poi_types[type], push_cell, info->claims[type]);
}

static void push_condition(lua_State *L, const reeve_condition *condition) {
  lua_newtable(L);
  SET(condition, topic, lua_pushstring);
  SET(condition, name, lua_pushstring);
  SET(condition, holds, lua_pushboolean);
  SET(condition, has, push_count);
  SET(condition, needs, push_count);
  SET(condition, text, lua_pushstring);
}

void push_village_report(lua_State *L, const reeve_village_report *report) {
  lua_newtable(L);
  SET(report, may_get_golem, lua_pushboolean);
  SET(report, may_breed, lua_pushboolean);
  SET(report, will_be_removed, lua_pushboolean);
  SET(report, text, lua_pushstring);
  SET_LIST(report, conditions, condition_count, push_condition);
}

void push_reload_report(lua_State *L, const reeve_reload_report *report) {
  lua_newtable(L);
  SET(report, attempt, push_count);
  SET_AS("stage", lua_pushstring, reload_stages[report->stage]);
  SET(report, generation, push_count);
  SET(report, tick, push_count);
  SET(report, error, lua_pushstring);
  SET_LIST(report, changed_files, changed_file_count, push_text_at);
  SET_LIST(report, notes, note_count, push_text_at);
}

void push_source(lua_State *L, const reeve_source *source) {
  lua_newtable(L);
  SET(source, mod, lua_pushstring);
  SET(source, path, lua_pushstring);
  lua_pushlstring(L, source->text, source->size);
  lua_setfield(L, -2, "text");
}

static void push_step(lua_State *L, const reeve_step *step) {
  lua_newtable(L);
  SET_AS("type", lua_pushstring, step_types[step->type]);
  SET(step, round, lua_pushinteger);
  SET(step, slot, lua_pushinteger);
  SET(step, name, lua_pushstring);
  SET_AS("outcome", lua_pushstring, outcomes[step->outcome]);
  SET(step, reason, lua_pushstring);
}

static void push_reading(lua_State *L, const reeve_reading *reading) {
  lua_newtable(L);
  SET(reading, name, lua_pushstring);
  SET(reading, input, lua_pushnumber);
  SET(reading, value, lua_pushnumber);
}

static void push_score(lua_State *L, const reeve_score *score) {
  lua_newtable(L);
  SET(score, option, lua_pushstring);
  SET(score, target, push_actor);
  SET(score, score, lua_pushnumber);
  SET(score, reason, lua_pushstring);
  SET_LIST(score, readings, reading_count, push_reading);
}

static void push_choice(lua_State *L, const reeve_choice *choice) {
  lua_newtable(L);
  SET(choice, utility, lua_pushstring);
  SET(choice, tick, push_count);
  SET(choice, option, lua_pushstring);
  SET(choice, target, push_actor);
  SET(choice, score, lua_pushnumber);
  SET(choice, holds_until, push_count);
  SET_LIST(choice, scores, score_count, push_score);
}

void push_decision(lua_State *L, const reeve_decision *decision) {
  lua_newtable(L);
  SET(decision, tick, push_count);
  SET(decision, actor, push_actor);
  SET(decision, kind, lua_pushstring);
  SET(decision, selector, lua_pushstring);
  SET(decision, completed, lua_pushstring);
  SET(decision, guard, lua_pushstring);
  SET(decision, winner, lua_pushstring);
  SET_AS("outcome", lua_pushstring, outcomes[decision->outcome]);
  SET(decision, raised_idle, lua_pushboolean);
  SET_LIST(decision, slots, slot_count, push_text_at);
  SET_LIST(decision, steps, step_count, push_step);
  SET_LIST(decision, choices, choice_count, push_choice);
}

void push_starvation(lua_State *L, const reeve_starvation *starvation) {
  lua_newtable(L);
  SET(starvation, behavior, lua_pushstring);
  SET(starvation, winner, lua_pushstring);
  SET(starvation, waits, push_count);
  SET(starvation, longest_wait, push_count);
  SET(starvation, expired, push_count);
}

void push_callback_stats(lua_State *L, const reeve_callback_stats *stats) {
  lua_newtable(L);
  SET(stats, role, lua_pushstring);
  SET(stats, name, lua_pushstring);
  SET(stats, where, lua_pushstring);
  SET(stats, calls, push_count);
  SET(stats, wins, push_count);
  SET(stats, faults, push_count);
  SET(stats, nanoseconds, push_count);
  SET(stats, budget_used, push_count);
  SET(stats, most_budget_used, push_count);
  SET(stats, is_resting, lua_pushboolean);
}

void push_phase_stats(lua_State *L, const reeve_phase_stats *stats) {
  lua_newtable(L);
  SET(stats, name, lua_pushstring);
  SET(stats, ticks, push_count);
  SET(stats, nanoseconds, push_count);
  SET(stats, most_nanoseconds, push_count);
}
