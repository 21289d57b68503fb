// Builds worlds full of villages, through reeve.h alone.
#include "villages.h"

#include <stdio.h>
#include <stdlib.h>

enum { SPACING = 256, VILLAGES_IN_A_ROW = 32, ROW = 10, TICKS_TO_SETTLE = 400 };

static reeve_cell cell_in(int village, int x, int y, int z) {
  return (reeve_cell){village % VILLAGES_IN_A_ROW * SPACING + x, y,
                      village / VILLAGES_IN_A_ROW * SPACING + z};
}

reeve_cell bench_job_site(int village, int job) {
  return cell_in(village, job % ROW, 0, 3 + job / ROW);
}

static void place(reeve_world *world, reeve_cell cell, const char *block) {
  bench_check(world, reeve_set_block(world, cell, block));
}

static void build_village(reeve_world *world, int village, const char *kind, int extra_pois) {
  for (int i = 0; i < POIS_PER_VILLAGE - JOBS_PER_VILLAGE; i++)
    place(world, cell_in(village, i % ROW, 0, i / ROW), i == 0 ? "bell" : "bed");
  for (int i = 0; i < JOBS_PER_VILLAGE; i++)
    place(world, bench_job_site(village, i), "loom");
  for (int i = 0; i < extra_pois; i++)
    place(world, cell_in(village, i % 16, 1 + i / 256, i / 16 % 16), "well");

  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = kind;
  def.x = cell_in(village, 0, 0, 0).x;
  def.z = cell_in(village, 0, 0, 0).z;
  for (int i = 0; i < VILLAGERS_PER_VILLAGE; i++)
    bench_check(world, reeve_spawn(world, &def, NULL));
}

size_t bench_count_claims(reeve_world *world) {
  const reeve_poi *pois;
  size_t count;
  size_t claims = 0;
  bench_check(world, reeve_list_pois(world, (reeve_village){0}, &pois, &count));
  for (size_t i = 0; i < count; i++)
    claims += pois[i].owners;
  return claims;
}

static void expect_settled(reeve_world *world, int villages, int extra_pois) {
  const reeve_poi *pois;
  size_t count;
  bench_check(world, reeve_list_pois(world, (reeve_village){0}, &pois, &count));
  size_t claims = bench_count_claims(world);
  if (count == (size_t)villages * (POIS_PER_VILLAGE + extra_pois) &&
      claims == (size_t)villages * VILLAGERS_PER_VILLAGE * 3)
    return;
  fprintf(stderr, "%d villages did not settle: %zu POIs, %zu claims\n", villages, count, claims);
  exit(EXIT_FAILURE);
}

reeve_world *bench_villages_of(const char *kind, int villages, int extra_pois) {
  static const char script[] =
      "local reeve = require('reeve') "
      "reeve.kind({ name = 'resident', dweller = 'villager' }) "
      "reeve.kind({ name = 'iron_golem', dweller = 'golem', override = true }) "
      "reeve.block({ name = 'well', poi = 'undefined' }) "
      "reeve.village_rules({ searches_per_tick = 1000, cat_interval = 0, breed_interval = 0, "
      "                      trader_interval = 0 })";
  reeve_world *world;
  bench_check(NULL, reeve_world_create(NULL, &world));
  reeve_load_def load = reeve_load_defaults();
  load.sources = &(reeve_source){"bench", "villages.lua", script, sizeof script - 1};
  load.source_count = 1;
  bench_check(world, reeve_load(world, &load));
  for (int village = 0; village < villages; village++)
    build_village(world, village, kind, extra_pois);
  bench_advance(world, TICKS_TO_SETTLE);
  expect_settled(world, villages, extra_pois);
  return world;
}

reeve_world *bench_villages(int villages, int extra_pois) {
  return bench_villages_of("resident", villages, extra_pois);
}
