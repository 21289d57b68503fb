// Every function of reeve.h against every mistake that its parameters allow, from inside every
// callback, and under an allocator that fails. The parameters are read from the header itself.
#include "fingerprint.h"
#include "ledger.h"
#include "saved.h"

#include "core/script.h"

#include <math.h>
#include <stdio.h>

// ---- The calls ---------------------------------------------------------------------------------

// A value for each parameter in the header.
typedef struct Arguments {
  reeve_world *world;
  reeve_actor actor, after;
  reeve_village village;
  const char *name; // The scene has an attribute, an intent, an event and a block of this name.
  reeve_record record;
  reeve_cell cell, to;
  double x;
  uint64_t action_id, number, host_id;
  size_t index;
  reeve_world_def world_def;
  reeve_load_def load_def;
  reeve_spawn_def spawn_def;
  Saved snapshot, traveller;
  const reeve_decision *decision;
  void *result, *count;
} Arguments;

typedef enum Effect { READS, CHANGES, MAKES_A_WORLD } Effect;

// Those that return a status, each with arguments that make it succeed.
#define FALLIBLE_CALLS(X)                                                                          \
  X(reeve_world_create, MAKES_A_WORLD, &a->world_def, a->result)                                   \
  X(reeve_world_destroy, CHANGES, a->world)                                                        \
  X(reeve_tick, CHANGES, a->world)                                                                 \
  X(reeve_load, CHANGES, a->world, &a->load_def)                                                   \
  X(reeve_reload, CHANGES, a->world, &a->load_def)                                                 \
  X(reeve_watch, CHANGES, a->world, a->result)                                                     \
  X(reeve_spawn, CHANGES, a->world, &a->spawn_def, NULL)                                           \
  X(reeve_despawn, CHANGES, a->world, a->actor)                                                    \
  X(reeve_describe, READS, a->world, a->actor, a->result)                                          \
  X(reeve_set_position, CHANGES, a->world, a->actor, a->x, 0, 0)                                   \
  X(reeve_set_facing, CHANGES, a->world, a->actor, 1)                                              \
  X(reeve_set_host_id, CHANGES, a->world, a->actor, 77)                                            \
  X(reeve_set_attr, CHANGES, a->world, a->actor, a->name, 5)                                       \
  X(reeve_get_attr, READS, a->world, a->actor, a->name, a->result)                                 \
  X(reeve_enter_map, CHANGES, a->world, a->actor)                                                  \
  X(reeve_rethink, CHANGES, a->world, a->actor)                                                    \
  X(reeve_intend, CHANGES, a->world, a->actor, a->name, &a->record, REEVE_REPLACE)                 \
  X(reeve_finish, CHANGES, a->world, a->actor, a->action_id, "tripped")                            \
  X(reeve_emit, CHANGES, a->world, a->name, &a->record)                                            \
  X(reeve_get_block, READS, a->world, a->cell, a->result)                                          \
  X(reeve_set_block, CHANGES, a->world, a->cell, a->name)                                          \
  X(reeve_fill, CHANGES, a->world, a->cell, a->to, a->name)                                        \
  X(reeve_blocks_changed, CHANGES, a->world, a->cell, a->to)                                       \
  X(reeve_describe_village, READS, a->world, a->village, a->result)                                \
  X(reeve_list_pois, READS, a->world, a->village, a->result, a->count)                             \
  X(reeve_search_pois, CHANGES, a->world, a->cell)                                                 \
  X(reeve_describe_dweller, READS, a->world, a->actor, a->result)                                  \
  X(reeve_explain_village, READS, a->world, a->village, a->result)                                 \
  X(reeve_save, CHANGES, a->world, a->result, a->count)                                            \
  X(reeve_restore, CHANGES, a->world, a->snapshot.bytes, a->snapshot.size)                         \
  X(reeve_forget_unclaimed, CHANGES, a->world)                                                     \
  X(reeve_hash, CHANGES, a->world, a->result)                                                      \
  X(reeve_hand_over, CHANGES, a->world, a->actor, a->result, a->count)                             \
  X(reeve_take_over, CHANGES, a->world, a->traveller.bytes, a->traveller.size, a->x, 0, 0, NULL)   \
  X(reeve_set_clock, CHANGES, a->world, NULL)                                                      \
  X(reeve_explain, READS, a->world, a->actor, a->result)

// Those that answer a mistake with nothing, each with the test for having found something.
#define LOOKUPS(X)                                                                                 \
  X(reeve_now, (a->world) > 0)                                                                     \
  X(reeve_last_reload, (a->world) != NULL)                                                         \
  X(reeve_source_at, (a->world, a->index) != NULL)                                                 \
  X(reeve_warning_at, (a->world, a->index) != NULL)                                                \
  X(reeve_is_valid, (a->world, a->actor))                                                          \
  X(reeve_actor_count, (a->world) > 0)                                                             \
  X(reeve_next_actor, (a->world, a->after).id)                                                     \
  X(reeve_find_by_number, (a->world, a->number).id)                                                \
  X(reeve_find_by_host_id, (a->world, a->host_id).id)                                              \
  X(reeve_village_at, (a->world, a->index).id)                                                     \
  X(reeve_find_village_near, (a->world, a->cell).id)                                               \
  X(reeve_event_at, (a->world, a->index) != NULL)                                                  \
  X(reeve_format_decision, (a->decision, REEVE_FORMAT_TRACE, NULL, 0) > 0)                         \
  X(reeve_starvation_at, (a->world, a->index) != NULL)                                             \
  X(reeve_callback_stats_at, (a->world, a->index) != NULL)                                         \
  X(reeve_phase_stats_at, (a->world, a->index) != NULL)                                            \
  X(reeve_fault_count, (a->world) > 0)

// No argument is wrong for these. Each is in a test of its own below.
static const char *const total_functions[] = {
    "reeve_version",        "reeve_status_text",    "reeve_error",          "reeve_actor_number",
    "reeve_village_number", "reeve_world_def_init", "reeve_load_def_init",  "reeve_spawn_def_init",
    "reeve_world_defaults", "reeve_load_defaults",  "reeve_spawn_defaults",
};

typedef struct Function {
  const char *name;
  Effect effect;
  reeve_status (*call)(const Arguments *a); // A function has this or the next.
  bool (*finds)(const Arguments *a);
} Function;

#define DEFINE_CALL(name, effect, ...)                                                             \
  static reeve_status call_##name(const Arguments *a) {                                            \
    return name(__VA_ARGS__);                                                                      \
  }
// NOLINTBEGIN(bugprone-macro-parentheses): `rest` continues the call.
#define DEFINE_LOOKUP(name, rest)                                                                  \
  static bool call_##name(const Arguments *a) {                                                    \
    return name rest;                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define CALL_ROW(name, effect, ...) {#name, effect, .call = call_##name},
#define LOOKUP_ROW(name, rest) {#name, READS, .finds = call_##name},

FALLIBLE_CALLS(DEFINE_CALL)
LOOKUPS(DEFINE_LOOKUP)

static const Function functions[] = {FALLIBLE_CALLS(CALL_ROW) LOOKUPS(LOOKUP_ROW)};
static const Function *const functions_end = functions + COUNT_OF(functions);

static bool is_named(const Function *function, const char *name) {
  return name && strcmp(function->name, name) == 0;
}

// ---- The header --------------------------------------------------------------------------------

// As in "reeve_despawn" and ",reeve_world *world,reeve_actor actor,".
typedef struct Prototype {
  char name[64];
  char parameters[256];
} Prototype;

typedef struct Header {
  Prototype prototypes[256];
  size_t count;
} Header;

static void read_prototype(const char *line, Prototype *prototype) {
  const char *open = line + strcspn(line, "(");
  const char *name = open;
  while (name[-1] != ' ' && name[-1] != '*' && name[-1] != '\n')
    name--;
  snprintf(prototype->name, sizeof prototype->name, "%.*s", (int)(open - name), name);
  char *out = prototype->parameters;
  *out++ = ',';
  for (const char *in = open + 1; *in != ')'; in++)
    if (out[-1] != ',' || (*in != ' ' && *in != '\n'))
      *out++ = *in;
  *out = ',';
}

static int read_header(void **state) {
  static Header header;
  Saved file = saved_file("runtime/include/reeve.h");
  char *text = test_calloc(file.size + 1, 1);
  memcpy(text, file.bytes, file.size);
  for (const char *line = text; (line = strchr(line, '\n')) && *++line;)
    if (strncmp(line, "REEVE_API ", 10) == 0 || strncmp(line, "static inline ", 14) == 0)
      read_prototype(line, &header.prototypes[header.count++]);
  test_free(text);
  saved_free(file);
  *state = &header;
  return 0;
}

static bool takes(const Header *header, const Function *function, const char *parameter) {
  for (size_t i = 0; i < header->count; i++)
    if (is_named(function, header->prototypes[i].name))
      return strstr(header->prototypes[i].parameters, parameter) != NULL;
  return false;
}

static bool is_listed(const char *name) {
  for (size_t i = 0; i < COUNT_OF(total_functions); i++)
    if (strcmp(total_functions[i], name) == 0)
      return true;
  for (const Function *function = functions; function < functions_end; function++)
    if (is_named(function, name))
      return true;
  return false;
}

static void every_function_of_the_header_is_in_a_table(void **state) {
  const Header *header = *state;
  for (size_t i = 0; i < header->count; i++)
    if (!is_listed(header->prototypes[i].name))
      fail_now("%s is in no table of " __FILE__ "\n", header->prototypes[i].name);
  assert_int_equal(header->count, COUNT_OF(functions) + COUNT_OF(total_functions));
}

// ---- A world in which every call has something to do -------------------------------------------

static const char script[] =
    "local reeve = require('reeve')\n"
    "local world = reeve.world\n"
    "reeve.kind({ name = 'rider', extends = 'player', host_moves = true,\n"
    "             attrs = { ore = { default = 1, notify = true } } })\n"
    "reeve.intent({ name = 'ore' })\n"
    "reeve.event({ name = 'ore' })\n"
    "reeve.query({ name = 'price' })\n"
    "reeve.behavior({ name = 'unused', update = function() return reeve.FAILURE end })\n"
    "reeve.on('fault', function() error('on purpose') end)\n"
    "reeve.on('spawn', function(e) e.actor.memory.past = { 'born', e.actor } end)\n"
    "reeve.on('ore', function(e)\n"
    "  print(e.actor:ask('price'), world:block(0, 0, 0))\n"
    "  world:set_block(9, 0, 9, 'ore')\n"
    "  world:search_pois(0, 0, 0)\n"
    "  world:spawn('player', { x = 5 }):intend('move', { x = 7, z = 0 })\n"
    "end)\n";

static const reeve_source source = {"scene", "scene.lua", script, sizeof script - 1};
static const char *const mods[] = {"tests/unit/every_call_mod"};
static const reeve_cell bed = {1, 0, 1};

typedef enum Hook { LOG, QUERY, APPROVE, CLOCK, GET_BLOCK, SET_BLOCK, FIND_PATH, LIST_POIS } Hook;

typedef struct Scene {
  Ledger ledger; // First, for ledger_allocate().
  Arguments arguments;
  union {
    max_align_t alignment;
    reeve_world *world;
  } result, count;
  char logged[256]; // The latest line.
  unsigned armed;   // A bit for each hook from which every call is still to be made.
  bool is_meddling;
} Scene;

static void meddle(Scene *scene, Hook hook);

static void keep_log(void *user, reeve_log_level level, const char *text) {
  Scene *scene = user;
  (void)level;
  snprintf(scene->logged, sizeof scene->logged, "%s", text);
  meddle(scene, LOG);
}

static reeve_actor spawn(reeve_world *world, const char *kind, double x, uint64_t host_id) {
  reeve_actor actor;
  assert_ok(reeve_spawn(
      world, &(reeve_spawn_def){sizeof(reeve_spawn_def), kind, x, .host_id = host_id}, &actor));
  return actor;
}

static void tick_until_villages_number(reeve_world *world, size_t count) {
  while (!reeve_village_at(world, count - 1).id || reeve_village_at(world, count).id) {
    assert_ok(reeve_tick(world));
    assert_true(reeve_now(world) < 20000);
  }
}

static reeve_actor found_village(reeve_world *world, reeve_cell cell, size_t number) {
  assert_ok(reeve_set_block(world, cell, "bed"));
  reeve_actor founder = spawn(world, "villager", cell.x + 1, 0);
  assert_ok(reeve_search_pois(world, cell));
  tick_until_villages_number(world, number);
  return founder;
}

// Everything but the world.
static void prepare(Scene *scene) {
  *scene = (Scene){.arguments = {
                       .name = "ore",
                       .record = {.label = "lump", .data = "\x91\x01", .data_size = 2},
                       .cell = {20, 0, 0},
                       .to = {40, 1, 1},
                       .host_id = 7,
                       .world_def = reeve_world_defaults(),
                       .load_def = {sizeof(reeve_load_def), mods, 1, &source, .source_count = 1},
                       .spawn_def = {sizeof(reeve_spawn_def), "villager", .host_id = 8},
                       .result = &scene->result,
                       .count = &scene->count,
                   }};
  scene->arguments.world_def.user = scene;
  scene->arguments.world_def.allocate = ledger_allocate;
  scene->arguments.world_def.log = keep_log;
}

static void send_rider_off(Arguments *a) {
  const reeve_actor_info *info;
  a->actor = a->record.actor = spawn(a->world, "rider", 0, a->host_id);
  a->number = reeve_actor_number(a->actor);
  reeve_record far = {REEVE_HAS_POSITION, .x = 30};
  assert_ok(reeve_intend(a->world, a->actor, "move", &far, 0));
  assert_ok(reeve_intend(a->world, a->actor, "mining", NULL, 0));
  assert_ok(reeve_tick(a->world));
  assert_ok(reeve_describe(a->world, a->actor, &info));
  a->action_id = info->action_id;
}

static void populate(Arguments *a) {
  const void *bytes;
  size_t size;
  reeve_actor leaver = spawn(a->world, "rider", 0, 9);
  found_village(a->world, bed, 1);
  a->village = reeve_village_at(a->world, 0);
  assert_ok(reeve_hand_over(a->world, leaver, &bytes, &size));
  a->traveller = saved_copy(bytes, size);
  assert_ok(reeve_emit(a->world, "fault", NULL));
  send_rider_off(a);
  assert_ok(reeve_save(a->world, &bytes, &size));
  a->snapshot = saved_copy(bytes, size);
}

// As far as `function` needs it in order to succeed. Null is for all functions.
static void open_for(Scene *scene, const Function *function) {
  Arguments *a = &scene->arguments;
  if (function && function->effect == MAKES_A_WORLD)
    return;
  assert_ok(reeve_world_create(&a->world_def, &a->world));
  if (function && is_named(function, "reeve_load"))
    return;
  assert_ok(reeve_load(a->world, &a->load_def));
  populate(a);
  if (function)
    return;
  assert_ok(reeve_reload(a->world, NULL));
  assert_ok(reeve_explain(a->world, a->actor, &a->decision));
}

static void close_scene(Scene *scene) {
  assert_ok(reeve_world_destroy(scene->arguments.world));
  if (scene->arguments.snapshot.bytes) {
    saved_free(scene->arguments.snapshot);
    saved_free(scene->arguments.traveller);
  }
  assert_ledger_balances(&scene->ledger);
}

// ---- Judging a refusal -------------------------------------------------------------------------

// Scripts' data counts too, wherever the world can be hashed.
static uint64_t state_of(Scene *scene) {
  reeve_world *world = scene->arguments.world;
  uint64_t hash = 0;
  if (world && reeve_hash(world, &hash) != REEVE_OK)
    hash = 0;
  return world ? hash ^ fingerprint(world) : 0;
}

static void forget_messages(Scene *scene) {
  scene->logged[0] = 0;
  if (scene->arguments.world)
    world_context(scene->arguments.world)->error[0] = 0;
}

static const char *message_of(const Scene *scene, const Function *function, const Arguments *a) {
  return function->effect == MAKES_A_WORLD ? scene->logged : reeve_error(a->world);
}

static void expect_refusal(Scene *scene, const Function *function, const Arguments *a,
                           reeve_status expected, const char *cause) {
  uint64_t before = state_of(scene);
  forget_messages(scene);
  reeve_status status = function->call(a);
  const char *message = message_of(scene, function, a);
  if (status != expected || !strstr(message, cause))
    fail_now("%s gave \"%s: %s\", not \"%s: %s\"\n", function->name, reeve_status_text(status),
             message, reeve_status_text(expected), cause);
  if (state_of(scene) != before)
    fail_now("%s was refused for \"%s\", but changed the world\n", function->name, cause);
}

// ---- Wrong arguments ---------------------------------------------------------------------------

// One argument, and what to put in its place.
typedef struct Swap {
  size_t offset, size;
  const void *value;
} Swap;

#define SWAP(member, type, ...)                                                                    \
  {                                                                                                \
    offsetof(Arguments, member), sizeof(type), &(type) {                                           \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }

typedef struct Mistake {
  const char *parameter; // It is made with every function whose prototype holds this.
  Swap swap;
  reeve_status status;
  const char *cause;
  const char *exempt; // The function for which it is no mistake.
} Mistake;

static void make_mistake(Scene *scene, const Function *function, const Mistake *mistake) {
  Arguments wrong = scene->arguments;
  memcpy((char *)&wrong + mistake->swap.offset, mistake->swap.value, mistake->swap.size);
  if (function->call)
    expect_refusal(scene, function, &wrong, mistake->status, mistake->cause);
  else if (!function->finds(&scene->arguments) || function->finds(&wrong))
    fail_now("%s does not tell a wrong \"%s\" from a right one\n", function->name,
             mistake->parameter);
}

static void make_everywhere(const Header *header, Scene *scene, const Mistake *mistake) {
  Scene blank;
  prepare(&blank);
  assert_ok(reeve_world_create(&blank.arguments.world_def, &blank.arguments.world));
  size_t made = 0;
  for (const Function *function = functions; function < functions_end; function++)
    if (takes(header, function, mistake->parameter) && !is_named(function, mistake->exempt)) {
      make_mistake(is_named(function, "reeve_load") ? &blank : scene, function, mistake);
      made++;
    }
  close_scene(&blank);
  if (made == 0)
    fail_now("no function takes \"%s\"\n", mistake->parameter);
}

static void make_mistakes(const Header *header, Scene *scene, const Mistake *all, size_t count) {
  for (size_t i = 0; i < count; i++)
    make_everywhere(header, scene, &all[i]);
  close_scene(scene);
}

static void open_scene(Scene *scene) {
  prepare(scene);
  open_for(scene, NULL);
}

static void null_is_refused(void **state) {
  const Swap no_result = SWAP(result, void *, NULL);
  const Swap no_count = SWAP(count, void *, NULL);
  const Swap no_name = SWAP(name, const char *, NULL);
  const char *nowhere = "nowhere to put";
  const Mistake mistakes[] = {
      {"reeve_world *world,", SWAP(world, void *, NULL), REEVE_INVALID, "world is null",
       "reeve_world_destroy"},
      {"**", no_result, REEVE_INVALID, nowhere, NULL},
      {",bool *", no_result, REEVE_INVALID, nowhere, NULL},
      {",double *", no_result, REEVE_INVALID, nowhere, NULL},
      {",uint64_t *", no_result, REEVE_INVALID, nowhere, NULL},
      {",size_t *", no_count, REEVE_INVALID, nowhere, NULL},
      {"char *attr,", no_name, REEVE_INVALID, "name is", NULL},
      {"char *intent,", no_name, REEVE_INVALID, "name is", NULL},
      {"char *event,", no_name, REEVE_INVALID, "name is", NULL},
      {"char *block,", no_name, REEVE_INVALID, "name is", NULL},
      {"*record,", SWAP(record.data, void *, NULL), REEVE_INVALID, "data is null", NULL},
      {"*world,const reeve_spawn_def", SWAP(spawn_def.kind, char *, NULL), REEVE_INVALID, "name is",
       NULL},
      {"*world,const reeve_load_def", SWAP(load_def.sources, void *, NULL), REEVE_INVALID,
       "source 1", NULL},
      {"void *bytes,", SWAP(snapshot.bytes, char *, NULL), REEVE_INVALID, "null",
       "reeve_take_over"},
      {"void *bytes,", SWAP(traveller.bytes, char *, NULL), REEVE_INVALID, "null", "reeve_restore"},
      {"reeve_decision *decision,", .swap = SWAP(decision, void *, NULL)},
  };
  Scene scene;
  open_scene(&scene);
  make_mistakes(*state, &scene, mistakes, COUNT_OF(mistakes));
}

static void ids_of_nothing_and_of_what_is_gone_are_refused(void **state) {
  const reeve_cell far_bed = {1000, 0, 1};
  Scene scene;
  prepare(&scene);
  open_for(&scene, NULL);
  reeve_world *world = scene.arguments.world;
  reeve_actor gone = found_village(world, far_bed, 2);
  reeve_village ruin = reeve_village_at(world, 1);
  assert_ok(reeve_set_host_id(world, gone, 99));
  assert_ok(reeve_despawn(world, gone));
  assert_ok(reeve_set_block(world, far_bed, "air"));
  tick_until_villages_number(world, 1);
  assert_ok(reeve_tick(world));
  spawn(world, "rider", 0, 0); // In the slot of the one that is gone.
  const Mistake mistakes[] = {
      {"reeve_actor actor,", SWAP(actor, uint64_t, 0), REEVE_INVALID, "is none", NULL},
      {"reeve_actor actor,", SWAP(actor, uint64_t, gone.id), REEVE_STALE, "is gone", NULL},
      {"reeve_village village,", SWAP(village, uint64_t, 0), REEVE_INVALID, "is none",
       "reeve_list_pois"},
      {"reeve_village village,", SWAP(village, uint64_t, ruin.id), REEVE_STALE, "is gone", NULL},
      {"action_id,", SWAP(action_id, uint64_t, UINT64_MAX), REEVE_STALE, "not under way", NULL},
      {"uint64_t number,", .swap = SWAP(number, uint64_t, reeve_actor_number(gone))},
      {"uint64_t host_id,", SWAP(host_id, uint64_t, 99), .exempt = "reeve_set_host_id"},
  };
  make_mistakes(*state, &scene, mistakes, COUNT_OF(mistakes));
}

static void ids_of_a_twin_world_are_refused(void **state) {
  Scene scene, twin;
  open_scene(&scene);
  open_scene(&twin);
  uint64_t actor = twin.arguments.actor.id;
  const char *foreign = "not of this world";
  const Mistake mistakes[] = {
      {"reeve_actor actor,", SWAP(actor, uint64_t, actor), REEVE_STALE, foreign, NULL},
      {"reeve_actor after,",
       .swap = SWAP(after, uint64_t, reeve_next_actor(twin.arguments.world, (reeve_actor){0}).id)},
      {"*record,", SWAP(record.actor, uint64_t, actor), REEVE_STALE, foreign, NULL},
      {"*record,", SWAP(record.target, uint64_t, actor), REEVE_STALE, foreign, NULL},
      {"reeve_village village,", SWAP(village, uint64_t, twin.arguments.village.id), REEVE_STALE,
       foreign, NULL},
  };
  assert_int_equal(twin.arguments.number, scene.arguments.number);
  make_mistakes(*state, &scene, mistakes, COUNT_OF(mistakes));
  close_scene(&twin);
}

static void wrong_sizes_and_ranges_are_refused(void **state) {
  Scene scene;
  open_scene(&scene);
  const Saved snapshot = scene.arguments.snapshot, traveller = scene.arguments.traveller;
  const char *load = "*world,const reeve_load_def", *spawning = "*world,const reeve_spawn_def";
  const char *bytes = "void *bytes,", *restore = "reeve_restore", *take_over = "reeve_take_over";
  const Swap off_map = SWAP(cell.x, int32_t, INT32_MAX);
  const Mistake mistakes[] = {
      // A def of the wrong size cannot be trusted to hold a log.
      {"const reeve_world_def", SWAP(world_def.size, size_t, 8), REEVE_INVALID, "", NULL},
      {"const reeve_world_def", SWAP(world_def.size, size_t, SIZE_MAX), REEVE_INVALID, "", NULL},
      {load, SWAP(load_def.size, size_t, 8), REEVE_INVALID, "has size 8", NULL},
      {load, SWAP(load_def.size, size_t, SIZE_MAX), REEVE_INVALID, "newer", NULL},
      {spawning, SWAP(spawn_def.size, size_t, 8), REEVE_INVALID, "has size 8", NULL},
      {spawning, SWAP(spawn_def.size, size_t, SIZE_MAX), REEVE_INVALID, "newer", NULL},
      {"*record,", SWAP(record.data_size, size_t, 1), REEVE_INVALID, "MessagePack", NULL},
      {"*record,", SWAP(record.data_size, size_t, SIZE_MAX), REEVE_LIMIT, "limit", NULL},
      {bytes, SWAP(snapshot.size, size_t, 0), REEVE_DATA_ERROR, " ", take_over},
      {bytes, SWAP(snapshot.size, size_t, snapshot.size - 1), REEVE_DATA_ERROR, " ", take_over},
      {bytes,
       {offsetof(Arguments, snapshot), sizeof traveller, &traveller},
       REEVE_DATA_ERROR,
       "hand-over",
       take_over},
      {bytes, SWAP(traveller.size, size_t, 0), REEVE_DATA_ERROR, " ", restore},
      {bytes, SWAP(traveller.size, size_t, traveller.size - 1), REEVE_DATA_ERROR, " ", restore},
      {bytes,
       {offsetof(Arguments, traveller), sizeof snapshot, &snapshot},
       REEVE_DATA_ERROR,
       "hand-over",
       restore},
      {"size_t index,", .swap = SWAP(index, size_t, SIZE_MAX)},
      {"reeve_cell cell,", off_map, REEVE_INVALID, "out of range", NULL},
      {"reeve_cell from,", off_map, REEVE_INVALID, "out of range", NULL},
      {"reeve_cell to,", SWAP(to.z, int32_t, INT32_MIN), REEVE_INVALID, "out of range", NULL},
      {"double x,", SWAP(x, double, NAN), REEVE_INVALID, "coordinate x", NULL},
  };
  make_mistakes(*state, &scene, mistakes, COUNT_OF(mistakes));
}

static void texts_and_numbers_come_for_any_argument(void **state) {
  (void)state;
  assert_string_equal(reeve_version(), REEVE_VERSION);
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
  assert_contains(reeve_status_text((reeve_status)1000), "unknown");
  assert_contains(reeve_error(NULL), "world is null");
  assert_int_equal(reeve_actor_number((reeve_actor){0}), 0);
  assert_int_equal(reeve_village_number((reeve_village){0}), 0);
}

static void defaults_go_nowhere_without_room(void **state) {
  (void)state;
  reeve_world_def world = reeve_world_defaults();
  reeve_load_def load = reeve_load_defaults();
  reeve_spawn_def spawning = reeve_spawn_defaults();
  reeve_world_def_init(NULL, sizeof world);
  reeve_load_def_init(NULL, sizeof load);
  reeve_spawn_def_init(NULL, sizeof spawning);
  reeve_world_def_init(&world, 1);
  reeve_load_def_init(&load, 1);
  reeve_spawn_def_init(&spawning, 1);
  assert_int_equal(world.size, sizeof world);
  assert_int_equal(load.size, sizeof load);
  assert_int_equal(spawning.size, sizeof spawning);
}

// ---- Calls from inside a callback --------------------------------------------------------------

static void call_from_callback(Scene *scene, const Function *function) {
  const Arguments *a = &scene->arguments;
  if (function->effect == CHANGES)
    expect_refusal(scene, function, a, REEVE_BUSY, "callback");
  else if (function->call)
    assert_ok(function->call(a));
  else if (!function->finds(a) && !is_named(function, "reeve_event_at")) // A tick has none yet.
    fail_now("%s finds nothing inside a callback\n", function->name);
  if (function->effect == MAKES_A_WORLD)
    assert_ok(reeve_world_destroy(scene->result.world));
}

static void meddle(Scene *scene, Hook hook) {
  if (scene->is_meddling || !(scene->armed & 1U << hook))
    return;
  scene->armed &= ~(1U << hook);
  scene->is_meddling = true;
  assert_ok(
      reeve_explain(scene->arguments.world, scene->arguments.actor, &scene->arguments.decision));
  for (const Function *function = functions; function < functions_end; function++)
    call_from_callback(scene, function);
  scene->is_meddling = false;
}

static void on_query(void *user, const char *query, reeve_actor actor, const reeve_record *record,
                     reeve_answer *answer) {
  (void)query, (void)actor, (void)record, (void)answer;
  meddle(user, QUERY);
}

static bool on_spawn(void *user, const char *kind, double x, double y, double z, uint64_t *id) {
  (void)kind, (void)x, (void)y, (void)z, (void)id;
  meddle(user, APPROVE);
  return true;
}

static uint64_t on_clock(void *user) {
  meddle(user, CLOCK);
  return 0;
}

static uint32_t on_get_block(void *user, reeve_cell cell) {
  meddle(user, GET_BLOCK);
  return cell.y < 0 ? 1 : cell.x == bed.x && cell.y == bed.y && cell.z == bed.z ? 2 : 0;
}

static bool on_set_block(void *user, reeve_cell cell, uint32_t block) {
  (void)cell, (void)block;
  meddle(user, SET_BLOCK);
  return true;
}

static size_t on_find_path(void *user, reeve_cell from, const reeve_goal *goal, reeve_cell *path,
                           size_t capacity) {
  (void)from, (void)goal, (void)path, (void)capacity;
  meddle(user, FIND_PATH);
  return 0;
}

static size_t on_list_pois(void *user, reeve_cell low, reeve_cell high, reeve_cell *cells,
                           size_t capacity) {
  (void)low, (void)high, (void)capacity;
  meddle(user, LIST_POIS);
  cells[0] = bed;
  return 1;
}

static void lend_every_callback(reeve_world_def *def) {
  static const char *const blocks[] = {"air", "stone", "bed", "ore"};
  def->query = on_query;
  def->approve_spawn = on_spawn;
  def->clock = on_clock;
  def->get_block = on_get_block;
  def->set_block = on_set_block;
  def->block_names = blocks;
  def->block_count = COUNT_OF(blocks);
  def->find_path = on_find_path;
  def->list_pois = on_list_pois;
}

static uint64_t play_with_callbacks(unsigned armed) {
  Scene scene;
  prepare(&scene);
  Arguments *a = &scene.arguments;
  lend_every_callback(&a->world_def);
  open_for(&scene, NULL);
  assert_ok(reeve_tick(a->world)); // The reload, after which the counts start again.
  assert_ok(reeve_emit(a->world, "fault", NULL));
  assert_ok(reeve_intend(a->world, a->actor, "move", &(reeve_record){REEVE_HAS_POSITION, .x = 9},
                         REEVE_REPLACE));
  assert_ok(reeve_tick(a->world));

  scene.armed = armed;
  assert_ok(reeve_emit(a->world, "ore", &a->record));
  for (int i = 0; i < 20; i++)
    assert_ok(reeve_tick(a->world));
  assert_int_equal(scene.armed, 0);
  scene.armed = armed & (1U << GET_BLOCK | 1U << SET_BLOCK); // These come outside a tick too.
  assert_ok(reeve_get_block(a->world, a->cell, a->result));
  assert_ok(reeve_set_block(a->world, a->cell, "ore"));
  assert_int_equal(scene.armed, 0);
  uint64_t end = state_of(&scene);
  close_scene(&scene);
  return end;
}

static void inside_a_callback_reads_work_and_changes_are_refused(void **state) {
  (void)state;
  assert_int_equal(play_with_callbacks((2U << LIST_POIS) - 1), play_with_callbacks(0));
}

// ---- An allocator that fails -------------------------------------------------------------------

// A tick runs whatever it returns, and a hand-over's change of map stands.
static bool changes_even_if_it_fails(const Function *function) {
  return is_named(function, "reeve_tick") || is_named(function, "reeve_hand_over");
}

static void judge_shortage(Scene *scene, const Function *function, reeve_status status,
                           uint64_t before) {
  const char *message = message_of(scene, function, &scene->arguments);
  if (status != REEVE_NO_MEMORY || !scene->ledger.refusals || !strstr(message, "out of memory"))
    fail_now("%s gave \"%s: %s\"\n", function->name, reeve_status_text(status), message);
  if (!changes_even_if_it_fails(function) && state_of(scene) != before)
    fail_now("%s found no memory, but changed the world\n", function->name);
  assert_ok(function->call(&scene->arguments));
}

// Fails the call's allocation number `at`, if that is not 0. Returns how many it asked for.
static size_t call_short_of_memory(const Function *function, size_t at, bool keeps_failing) {
  Scene scene;
  prepare(&scene);
  open_for(&scene, function);
  if (is_named(function, "reeve_tick"))
    assert_ok(reeve_emit(scene.arguments.world, "ore", &scene.arguments.record));
  uint64_t before = state_of(&scene);
  forget_messages(&scene);
  Ledger *ledger = &scene.ledger;
  ledger->requests = 0;
  ledger->fail_at = at;
  ledger->keeps_failing = keeps_failing;
  reeve_status status = function->call(&scene.arguments);
  size_t requests = ledger->requests;
  ledger->fail_at = 0;
  ledger->keeps_failing = false;
  if (status != REEVE_OK)
    judge_shortage(&scene, function, status, before);
  if (function->effect == MAKES_A_WORLD)
    scene.arguments.world = scene.result.world;
  if (is_named(function, "reeve_world_destroy"))
    scene.arguments.world = NULL;
  if (reeve_now(scene.arguments.world) > 0)
    assert_ok(reeve_tick(scene.arguments.world));
  close_scene(&scene);
  return requests;
}

typedef struct Share {
  size_t first, stride;
} Share;

// Each trial loads the scripts, so a call that allocates often is only sampled. With
// REEVE_TEST_ALLOCATION_SHARE at 1/3, 2/3 and 3/3, three runs leave out no allocation.
static Share share_of(size_t requests) {
  enum { MOST_TRIALS = 24 };
  const char *text = getenv("REEVE_TEST_ALLOCATION_SHARE");
  if (!text)
    return (Share){1, requests / MOST_TRIALS + 1};
  char *rest;
  size_t first = strtoul(text, &rest, 10);
  size_t stride = *rest == '/' ? strtoul(rest + 1, NULL, 10) : 0;
  if (first < 1 || first > stride)
    fail_now("\"%s\" is no share, such as 2/3\n", text);
  return (Share){first, stride};
}

static void a_call_without_memory_says_so_changes_nothing_and_can_be_made_again(void **state) {
  (void)state;
  for (const Function *function = functions; function->call; function++) {
    size_t requests = call_short_of_memory(function, 0, false);
    Share share = share_of(requests);
    for (size_t at = share.first; at <= requests; at += share.stride) {
      call_short_of_memory(function, at, false);
      call_short_of_memory(function, at, true);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_function_of_the_header_is_in_a_table),
      cmocka_unit_test(null_is_refused),
      cmocka_unit_test(ids_of_nothing_and_of_what_is_gone_are_refused),
      cmocka_unit_test(ids_of_a_twin_world_are_refused),
      cmocka_unit_test(wrong_sizes_and_ranges_are_refused),
      cmocka_unit_test(texts_and_numbers_come_for_any_argument),
      cmocka_unit_test(defaults_go_nowhere_without_room),
      cmocka_unit_test(inside_a_callback_reads_work_and_changes_are_refused),
      cmocka_unit_test(a_call_without_memory_says_so_changes_nothing_and_can_be_made_again),
  };
  return cmocka_run_group_tests(tests, read_header, NULL);
}
