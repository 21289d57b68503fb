// Times a utility set of 8 options with 4 attribute considerations each, beside plain Lua.
//
// A round is one tick, in which every actor decides. Reeve's time is that of the whole tick, with
// its `option_changed` events and what it keeps for reeve_explain(). Between rounds, untimed, every
// winning score is compared and every input of every actor moves.
#include "baseline.h"
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { ACTORS = 10000, INPUTS = 8 };

enum { STIRRING, PLAIN, TUNED, REEVE, CONTENDERS };

typedef struct Race {
  reeve_world *world;
  reeve_actor actors[ACTORS];
  Contender contenders[CONTENDERS];
} Race;

// Each input swings between 0 and 100, from a phase of its own. Both numbers count from 1.
static double input_at(int64_t actor, int64_t input, int64_t tick) {
  int64_t cell = actor * INPUTS + input;
  int64_t phase = cell * cell * 7919 % 20011 + tick * (50 + 10 * input);
  return (double)llabs(phase % 20000 - 10000) / 100;
}

static void compare_scores(const Race *race) {
  for (int i = 0; i < ACTORS; i++) {
    const reeve_decision *decision;
    bench_check(race->world, reeve_explain(race->world, race->actors[i], &decision));
    for (int baseline = PLAIN; baseline < REEVE; baseline++)
      bench_expect_equal("a winning score", decision->choices[0].score,
                         baseline_call(race->contenders[baseline].self, "score_of", i + 1));
  }
}

static void stir(void *self) {
  static const char *const names[INPUTS] = {"food",   "water", "energy",  "hp",
                                            "threat", "gold",  "company", "daylight"};
  const Race *race = self;
  int64_t tick = (int64_t)reeve_now(race->world);
  if (tick > 0)
    compare_scores(race);
  for (int i = 0; i < ACTORS; i++)
    for (int j = 0; j < INPUTS; j++)
      bench_check(race->world, reeve_set_attr(race->world, race->actors[i], names[j],
                                              input_at(i + 1, j + 1, tick)));
  for (int baseline = PLAIN; baseline < REEVE; baseline++)
    baseline_call(race->contenders[baseline].self, "stir", (double)tick);
}

static void run_world(void *world) {
  bench_advance(world, 1);
}

static void run_baseline(void *baseline) {
  baseline_call(baseline, "advance", 1);
}

static Contender baseline_contender(const char *variant) {
  Baseline *baseline = baseline_open("tests/bench/baselines/utility.lua", variant);
  baseline_call(baseline, "spawn", ACTORS);
  return (Contender){variant, run_baseline, .self = baseline};
}

static void report(const Race *race) {
  size_t changes = 0;
  while (reeve_event_at(race->world, changes))
    changes++;
  printf("Utility on %s: %d actors, 8 options of 4 considerations; %zu change option in a tick\n"
         "  scorer  ns a decision  Reeve's speed against it\n",
         baseline_vm(), ACTORS, changes);
  const Contender *contenders = race->contenders;
  for (int i = PLAIN; i <= REEVE; i++)
    printf("  %-6s  %13.0f  %24.2f\n", contenders[i].name, contenders[i].seconds * 1e9 / ACTORS,
           contenders[i].seconds / contenders[REEVE].seconds);
}

int main(void) {
  static Race race;
  race.world = bench_world(NULL, "tests/bench/mods/utility.lua");
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = "scored";
  for (int i = 0; i < ACTORS; i++)
    bench_check(race.world, reeve_spawn(race.world, &def, &race.actors[i]));
  race.contenders[STIRRING] = (Contender){"stirring", stir, .self = &race};
  race.contenders[PLAIN] = baseline_contender("plain");
  race.contenders[TUNED] = baseline_contender("tuned");
  race.contenders[REEVE] = (Contender){"Reeve", run_world, .self = race.world};
  bench_race(race.contenders, CONTENDERS);
  compare_scores(&race);
  report(&race);
  baseline_close(race.contenders[PLAIN].self);
  baseline_close(race.contenders[TUNED].self);
  reeve_world_destroy(race.world);
}
