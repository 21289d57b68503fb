// Counts the bytes that the host's allocator holds for each of 50,000 actors of a kind.
//
// The actors are spawned in one go with host ids, and run for 150 ticks. What the world held before
// is subtracted, and nothing else: attributes, indexes, spare room, what is kept for
// reeve_explain() and Lua's garbage all count. None of these actors has a table of its own.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { ACTORS = 50000, ROW = 400, SPACING = 4, TICKS = 150 };

typedef struct Crowd {
  const char *title, *kind;
  const char *intent; // Each actor gets it once, if there is one.
} Crowd;

static void populate(reeve_world *world, const Crowd *crowd) {
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = crowd->kind;
  for (int i = 0; i < ACTORS; i++) {
    div_t place = div(i, ROW);
    def.x = place.rem * SPACING;
    def.z = place.quot * SPACING;
    def.host_id++;
    reeve_actor actor;
    bench_check(world, reeve_spawn(world, &def, &actor));
    if (crowd->intent)
      bench_check(world, reeve_intend(world, actor, crowd->intent, NULL, 0));
  }
}

static void measure(const Crowd *crowd, const char *mod) {
  Usage usage = {0};
  reeve_world_def def = reeve_world_defaults();
  def.allocate = bench_allocate;
  def.user = &usage;
  reeve_world *world = bench_world(&def, mod);
  bench_advance(world, 1);
  Usage before = usage;
  populate(world, crowd);
  bench_advance(world, TICKS);
  printf("  %-34s  %5.0f  %6.1f  %17.0f\n", crowd->title,
         (double)(usage.bytes - before.bytes) / ACTORS,
         (double)(usage.blocks - before.blocks) / ACTORS,
         (double)(usage.peak_bytes - before.bytes) / ACTORS);
  bench_expect_equal("the number of actors", (double)reeve_actor_count(world), ACTORS);
  bench_expect_equal("the number of faults", (double)reeve_fault_count(world), 0);
  reeve_world_destroy(world);
  bench_expect_equal("what a destroyed world holds", (double)usage.bytes, 0);
}

int main(void) {
  printf("Memory for each of %d actors\n  %-34s  bytes  blocks  bytes at the peak\n", ACTORS,
         "actor");
  const char *mod = "tests/bench/mods/memory.lua";
  measure(&(Crowd){"idle, 4 attributes", "worker", NULL}, mod);
  measure(&(Crowd){"the same after an action", "worker", "nod"}, mod);
  measure(&(Crowd){"the same in mid-action", "worker", "toil"}, mod);
  measure(&(Crowd){"stock player, idle", "player", NULL}, NULL);
  measure(&(Crowd){"stock monster, on the lookout", "monster", NULL}, NULL);
  measure(&(Crowd){"9 attributes and 32 considerations", "scored", NULL},
          "tests/bench/mods/utility.lua");
}
