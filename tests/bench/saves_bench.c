// Times saving and loading a world, and one ten times as large. The small one goes first: in the
// heap that the large one leaves behind it loads more slowly, which would flatter the ratio.
#include "bench.h"

#include <stdio.h>

enum { ROUNDS = 7, ROW = 300 };

// Each actor is in mid-action, and has an intent, a cooldown, a decision and three tables.
static const char script[] =
    "local reeve = require('reeve') reeve.intent({ name = 'later' }) "
    "reeve.behavior({ name = 'work', update = function(actor) "
    "  actor.memory = { name = 'worker ' .. actor.id, bag = { 3, 1.5, actor.id }, me = actor } "
    "  actor:state().shifts = 1 actor:cooldown('lunch', 500) actor:intend('later', { value = 1 }) "
    "  actor:act('work', { ticks = 1000 }) return reeve.RUNNING end }) "
    "reeve.selector({ name = 'worker', slots = { 'work' } }) "
    "reeve.kind({ name = 'worker', selector = 'worker', attrs = { hp = 20, wage = 2.5 } })";

typedef struct Subject {
  reeve_world *world;
  size_t size;
  double saving[ROUNDS], loading[ROUNDS];
} Subject;

static reeve_world *open_world(void) {
  reeve_world *world;
  bench_check(NULL, reeve_world_create(NULL, &world));
  reeve_load_def load = reeve_load_defaults();
  load.sources = &(reeve_source){"bench", "workers.lua", script, sizeof script - 1};
  load.source_count = 1;
  bench_check(world, reeve_load(world, &load));
  return world;
}

static reeve_world *populated_world(int actors) {
  reeve_world *world = open_world();
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = "worker";
  for (int i = 0; i < actors; i++) {
    int row = i / ROW;
    def.x = i % ROW;
    def.z = row;
    def.host_id++;
    bench_check(world, reeve_spawn(world, &def, NULL));
  }
  bench_advance(world, 2);
  bench_check(world, reeve_fault_count(world) ? REEVE_SCRIPT_ERROR : REEVE_OK);
  return world;
}

static void time_round(Subject *subject, int round) {
  reeve_world *fresh = open_world();
  const void *bytes;
  double start = bench_seconds();
  bench_check(subject->world, reeve_save(subject->world, &bytes, &subject->size));
  double saved = bench_seconds();
  bench_check(fresh, reeve_restore(fresh, bytes, subject->size));
  subject->loading[round] = (bench_seconds() - saved) * 1e3;
  subject->saving[round] = (saved - start) * 1e3;
  reeve_world_destroy(fresh);
}

typedef struct Figures {
  double megabytes, saving, loading;
} Figures;

static Figures measure(int actors) {
  Subject subject = {.world = populated_world(actors)};
  for (int round = 0; round < ROUNDS; round++)
    time_round(&subject, round);
  reeve_world_destroy(subject.world);
  Figures figures = {(double)subject.size / 1e6, bench_median(subject.saving, ROUNDS),
                     bench_median(subject.loading, ROUNDS)};
  printf("  %6d  %9.2f  %10.1f  %10.1f\n", actors, figures.megabytes, figures.saving,
         figures.loading);
  return figures;
}

int main(void) {
  printf("Saves\n  actors  megabytes  ms to save  ms to load\n");
  Figures small = measure(10000);
  Figures large = measure(100000);
  printf("   ratio  %9.1f  %10.1f  %10.1f\n", large.megabytes / small.megabytes,
         large.saving / small.saving, large.loading / small.loading);
  return 0;
}
