// Times a reload without a migration in a world of 100 actors and in one of 100,000.
//
// A round is reeve_reload(), which compiles the stock scripts and an edited mod, and the whole tick
// that swaps them in. Nothing is subtracted, so the actors are at rest: half are idle, and half in
// mid-action with a table in their memory.
#include "bench.h"

#include <stdio.h>

enum { FEW = 100, MANY = 100000 };

// The edits go into the blanks: a number in a function, a slot's name and an attribute's.
static const char script[] =
    "local reeve = require('reeve')\n"
    "reeve.intent({ name = 'toil' })\n"
    "reeve.intent({ name = 'sign' })\n"
    "reeve.behavior({ name = 'toil', needs = 'toil', update = function(actor)\n"
    "  actor:take('toil')\n"
    "  actor.memory.post = { x = actor.x, z = actor.z }\n"
    "  actor:act('toil', { ticks = reeve.seconds(3600) })\n"
    "  return reeve.RUNNING\n"
    "end })\n"
    "reeve.behavior({ name = 'sign', needs = 'sign', update = function(actor)\n"
    "  actor:take('sign')\n"
    "  actor.version = %d\n"
    "  return reeve.SUCCESS\n"
    "end })\n"
    "reeve.behavior({ name = 'extra%d', needs = 'sign', update = function() end })\n"
    "reeve.selector({ name = 'worker', slots = { 'sign', 'toil', 'extra%d' } })\n"
    "reeve.kind({ name = 'worker', selector = 'worker', attrs = { version = 0, extra%d = 0 } })\n";

typedef enum Edit { EDIT_FUNCTION, EDIT_SLOT, EDIT_ATTRIBUTE, EDITS } Edit;

typedef struct Workshop {
  reeve_world *world;
  Edit edit;
  int version;
  reeve_actor idler;
} Workshop;

typedef reeve_status LoadFn(reeve_world *world, const reeve_load_def *def);

static void load_next_version(Workshop *shop, LoadFn *load) {
  int version = ++shop->version;
  int slot = shop->edit == EDIT_SLOT ? version : 0;
  char text[sizeof script + 64];
  int size = snprintf(text, sizeof text, script, version, slot, slot,
                      shop->edit == EDIT_ATTRIBUTE ? version : 0);
  reeve_load_def def = reeve_load_defaults();
  def.sources = &(reeve_source){"workshop", "workshop.lua", text, (size_t)size};
  def.source_count = 1;
  bench_check(shop->world, load(shop->world, &def));
}

static void run_reload(void *self) {
  Workshop *shop = self;
  load_next_version(shop, reeve_reload);
  bench_advance(shop->world, 1);
}

static Workshop open_workshop(Edit edit, int count) {
  Workshop shop = {.edit = edit};
  bench_check(NULL, reeve_world_create(NULL, &shop.world));
  load_next_version(&shop, reeve_load);
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = "worker";
  for (int i = 0; i < count; i++) {
    def.x = i;
    bench_check(shop.world, reeve_spawn(shop.world, &def, &shop.idler));
    if (i % 2 == 0)
      bench_check(shop.world, reeve_intend(shop.world, shop.idler, "toil", NULL, 0));
  }
  bench_advance(shop.world, 3);
  return shop;
}

// Every reload must have been swapped in, and the last one's code must be what runs.
static void close_workshop(const Workshop *shop) {
  reeve_world *world = shop->world;
  bench_expect_equal("the generation", (double)reeve_last_reload(world)->generation, shop->version);
  bench_check(world, reeve_intend(world, shop->idler, "sign", NULL, 0));
  bench_advance(world, 1);
  double version;
  bench_check(world, reeve_get_attr(world, shop->idler, "version", &version));
  bench_expect_equal("the version that runs", version, shop->version);
  bench_expect_equal("the number of faults", (double)reeve_fault_count(world), 0);
  reeve_world_destroy(world);
}

int main(void) {
  static const char *const names[EDITS] = {"a function", "the actors' slots", "their attributes"};
  printf("A reload and its tick, without a migration\n"
         "  the edit changes   ms with %d  ms with %d  ratio\n",
         FEW, MANY);
  for (Edit edit = 0; edit < EDITS; edit++) {
    Workshop few = open_workshop(edit, FEW);
    Workshop many = open_workshop(edit, MANY);
    Contender race[] = {{"few", run_reload, .self = &few}, {"many", run_reload, .self = &many}};
    bench_race(race, 2);
    close_workshop(&few);
    close_workshop(&many);
    printf("  %-17s  %11.2f  %14.2f  %5.2f\n", names[edit], race[0].seconds * 1e3,
           race[1].seconds * 1e3, race[1].seconds / race[0].seconds);
  }
}
