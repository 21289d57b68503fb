// Times a tick in a large world and in one a tenth the size. The subjects take turns, so that
// whatever else the machine does weighs on all alike.
//
// A small world on its own stays in the processor's cache, which flatters it. So it is also timed
// as one of ten that tick in turn, which together are as large as the large one.
#include "villages.h"

#include <stdio.h>

enum { ROUNDS = 9, TICKS_A_ROUND = 200, VILLAGES_PER_CHANGE = 100, MAX_WORLDS = 10 };

typedef struct Subject {
  int world_count, villages, extra_pois;
  reeve_world *worlds[MAX_WORLDS];
  int changes;
  double microseconds[ROUNDS];
} Subject;

enum { LARGE, ONE_OF_TEN, ALONE, CROWDED, SUBJECTS };

// Breaks a job site, which may be claimed, and puts back the one broken before in that village.
static void move_a_job_site(reeve_world *world, int villages, int change) {
  int village = change % villages;
  int job = change / villages;
  reeve_cell broken = bench_job_site(village, (job + 1) % JOBS_PER_VILLAGE);
  reeve_cell mended = bench_job_site(village, job % JOBS_PER_VILLAGE);
  bench_check(world, reeve_set_block(world, broken, "air"));
  bench_check(world, reeve_set_block(world, mended, "loom"));
  bench_check(world, reeve_search_pois(world, mended));
}

// Microseconds a tick of one world.
static double time_round(Subject *subject, bool has_changes) {
  int changes = has_changes ? subject->villages / VILLAGES_PER_CHANGE : 0;
  double start = bench_seconds();
  for (int tick = 0; tick < TICKS_A_ROUND; tick++, subject->changes += changes)
    for (int w = 0; w < subject->world_count; w++) {
      for (int i = 0; i < changes; i++)
        move_a_job_site(subject->worlds[w], subject->villages, subject->changes + i);
      bench_advance(subject->worlds[w], 1);
    }
  return (bench_seconds() - start) * 1e6 / TICKS_A_ROUND / subject->world_count;
}

static void compare(Subject *subjects, size_t count, const char *title, bool has_changes) {
  for (int round = 0; round < ROUNDS; round++)
    for (Subject *subject = subjects; subject < subjects + count; subject++)
      subject->microseconds[round] = time_round(subject, has_changes);
  printf("%s\n  worlds  villages  villagers     POIs  microseconds a tick  share\n", title);
  double large = bench_median(subjects[LARGE].microseconds, ROUNDS);
  for (Subject *subject = subjects; subject < subjects + count; subject++) {
    double median = bench_median(subject->microseconds, ROUNDS);
    printf("  %6d  %8d  %9d  %7d  %19.1f  %5.3f\n", subject->world_count, subject->villages,
           subject->villages * VILLAGERS_PER_VILLAGE,
           subject->villages * (POIS_PER_VILLAGE + subject->extra_pois), median, median / large);
  }
}

static void create_worlds(Subject *subjects, size_t count, const char *kind) {
  for (Subject *subject = subjects; subject < subjects + count; subject++)
    for (int w = 0; w < subject->world_count; w++)
      subject->worlds[w] = bench_villages_of(kind, subject->villages, subject->extra_pois);
}

static void destroy_worlds(Subject *subjects, size_t count) {
  for (Subject *subject = subjects; subject < subjects + count; subject++)
    for (int w = 0; w < subject->world_count; w++)
      bench_check(subject->worlds[w], reeve_world_destroy(subject->worlds[w]));
}

int main(void) {
  Subject subjects[SUBJECTS] = {
      [LARGE] = {1, .villages = 1000},
      [ONE_OF_TEN] = {MAX_WORLDS, .villages = 100},
      [ALONE] = {1, .villages = 100},
      [CROWDED] = {1, .villages = 100, .extra_pois = 9 * POIS_PER_VILLAGE},
  };
  create_worlds(subjects, SUBJECTS, "resident");
  compare(subjects, SUBJECTS, "Quiet: the manager alone, with no block changes", false);
  compare(subjects, SUBJECTS, "Busy: each tick, 1 village in 100 has a job site moved", true);
  destroy_worlds(subjects, SUBJECTS);

  create_worlds(subjects, CROWDED, "villager");
  compare(subjects, CROWDED, "Living: the whole tick, with stock villagers at work", false);
  destroy_worlds(subjects, CROWDED);
  return 0;
}
