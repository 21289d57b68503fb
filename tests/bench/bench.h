// What the benchmarks share: a clock, a median, and a world full of villages.
#ifndef REEVE_BENCH_H
#define REEVE_BENCH_H

#include "reeve.h"

// Ends the program with the world's error unless the status is REEVE_OK.
void bench_check(const reeve_world *world, reeve_status status);

// The processor time of this process, which others on the machine disturb less than the wall clock.
double bench_seconds(void);

// Sorts the samples.
double bench_median(double *samples, size_t count);

void bench_advance(reeve_world *world, int ticks);

enum { VILLAGERS_PER_VILLAGE = 10, POIS_PER_VILLAGE = 50, JOBS_PER_VILLAGE = 20 };

// A world of settled villages, in which each villager holds a bed, a bell and a job site. Villagers
// have no behaviours, so that its ticks are the village manager's. Each village has `extra_pois`
// more POIs, which nobody claims.
reeve_world *bench_villages(int villages, int extra_pois);

// The same with villagers of a kind, such as the stock "villager".
reeve_world *bench_villages_of(const char *kind, int villages, int extra_pois);

reeve_cell bench_job_site(int village, int job);

#endif
