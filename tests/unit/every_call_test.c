// Every function of reeve.h against every mistake that its parameters allow. The parameters are
// read from the header itself.
#include "scene.h"

#include "core/context.h"

#include <math.h>
#include <stdio.h>

// No argument is wrong for these. Each is in a test of its own below.
static const char *const total_functions[] = {
    "reeve_version",        "reeve_status_text",    "reeve_error",          "reeve_actor_number",
    "reeve_village_number", "reeve_world_def_init", "reeve_load_def_init",  "reeve_spawn_def_init",
    "reeve_world_defaults", "reeve_load_defaults",  "reeve_spawn_defaults",
};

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

static bool takes(const Header *header, const ApiFunction *function, const char *parameter) {
  for (size_t i = 0; i < header->count; i++)
    if (is_named(function, header->prototypes[i].name))
      return strstr(header->prototypes[i].parameters, parameter) != NULL;
  return false;
}

static bool is_listed(const char *name) {
  for (size_t i = 0; i < COUNT_OF(total_functions); i++)
    if (strcmp(total_functions[i], name) == 0)
      return true;
  for (const ApiFunction *function = api_functions; function < api_functions_end; function++)
    if (is_named(function, name))
      return true;
  return false;
}

static void every_function_of_the_header_is_in_a_table(void **state) {
  const Header *header = *state;
  for (size_t i = 0; i < header->count; i++)
    if (!is_listed(header->prototypes[i].name))
      fail_now("%s is in no table of api_functions.c\n", header->prototypes[i].name);
  assert_int_equal(header->count,
                   (size_t)(api_functions_end - api_functions) + COUNT_OF(total_functions));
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

static void make_mistake(Scene *scene, const ApiFunction *function, const Mistake *mistake) {
  Arguments wrong = scene->arguments;
  memcpy((char *)&wrong + mistake->swap.offset, mistake->swap.value, mistake->swap.size);
  if (function->call)
    scene_expect_refusal(scene, function, &wrong, mistake->status, mistake->cause);
  else if (!function->finds(&scene->arguments) || function->finds(&wrong))
    fail_now("%s does not tell a wrong \"%s\" from a right one\n", function->name,
             mistake->parameter);
}

static void make_everywhere(const Header *header, Scene *scene, const Mistake *mistake) {
  Scene blank;
  scene_prepare(&blank);
  assert_ok(reeve_world_create(&blank.arguments.world_def, &blank.arguments.world));
  size_t made = 0;
  for (const ApiFunction *function = api_functions; function < api_functions_end; function++)
    if (takes(header, function, mistake->parameter) && !is_named(function, mistake->exempt)) {
      make_mistake(is_named(function, "reeve_load") ? &blank : scene, function, mistake);
      made++;
    }
  scene_close(&blank);
  if (made == 0)
    fail_now("no function takes \"%s\"\n", mistake->parameter);
}

static void make_mistakes(const Header *header, Scene *scene, const Mistake *all, size_t count) {
  for (size_t i = 0; i < count; i++)
    make_everywhere(header, scene, &all[i]);
  scene_close(scene);
}

static void open_scene(Scene *scene) {
  scene_prepare(scene);
  scene_open_for(scene, NULL);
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
  scene_prepare(&scene);
  scene_open_for(&scene, NULL);
  reeve_world *world = scene.arguments.world;
  reeve_actor gone = found_village(world, far_bed, 2);
  reeve_village ruin = reeve_village_at(world, 1);
  assert_ok(reeve_set_host_id(world, gone, 99));
  assert_ok(reeve_despawn(world, gone));
  assert_ok(reeve_set_block(world, far_bed, "air"));
  tick_until_villages_number(world, 1);
  assert_ok(reeve_tick(world));
  scene_spawn(world, "rider", 0, 0); // In the slot of the one that is gone.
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
  scene_close(&twin);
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_function_of_the_header_is_in_a_table),
      cmocka_unit_test(null_is_refused),
      cmocka_unit_test(ids_of_nothing_and_of_what_is_gone_are_refused),
      cmocka_unit_test(ids_of_a_twin_world_are_refused),
      cmocka_unit_test(wrong_sizes_and_ranges_are_refused),
      cmocka_unit_test(texts_and_numbers_come_for_any_argument),
      cmocka_unit_test(defaults_go_nowhere_without_room),
  };
  return cmocka_run_group_tests(tests, read_header, NULL);
}
