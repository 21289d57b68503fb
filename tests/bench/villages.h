// Worlds full of villages, for the benchmarks.
#ifndef REEVE_BENCH_VILLAGES_H
#define REEVE_BENCH_VILLAGES_H

#include "bench.h"

enum { VILLAGERS_PER_VILLAGE = 10, POIS_PER_VILLAGE = 50, JOBS_PER_VILLAGE = 20 };

// A world of settled villages, in which each villager holds a bed, a bell and a job site. Villagers
// have no behaviours, so that its ticks are the village manager's. Each village has `extra_pois`
// more POIs, which nobody claims.
reeve_world *bench_villages(int villages, int extra_pois);

// The same with villagers of a kind, such as the stock "villager".
reeve_world *bench_villages_of(const char *kind, int villages, int extra_pois);

reeve_cell bench_job_site(int village, int job);

size_t bench_count_claims(reeve_world *world);

#endif
