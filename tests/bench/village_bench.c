// Times the village manager's tick in a world, in one ten times as large, and in one with ten times
// the POIs. The worlds take turns, so that whatever else the machine does weighs on all alike.
#include "bench.h"

#include <stdio.h>

enum { ROUNDS = 15, TICKS_A_ROUND = 300, VILLAGES_PER_CHANGE = 100 };

typedef struct Subject {
  int villages, extra_pois;
  reeve_world *world;
  int changes;
  double microseconds[ROUNDS];
} Subject;

enum { SMALL, LARGE, CROWDED, SUBJECTS };

// Breaks a job site, which may be claimed, and puts back the one broken before in that village.
static void move_a_job_site(Subject *subject) {
  int village = subject->changes % subject->villages;
  int job = subject->changes++ / subject->villages;
  reeve_world *world = subject->world;
  reeve_cell broken = bench_job_site(village, (job + 1) % JOBS_PER_VILLAGE);
  reeve_cell mended = bench_job_site(village, job % JOBS_PER_VILLAGE);
  bench_check(world, reeve_set_block(world, broken, "air"));
  bench_check(world, reeve_set_block(world, mended, "loom"));
  bench_check(world, reeve_search_pois(world, mended));
}

static double time_round(Subject *subject, bool has_changes) {
  int changes = has_changes ? subject->villages / VILLAGES_PER_CHANGE : 0;
  double start = bench_seconds();
  for (int tick = 0; tick < TICKS_A_ROUND; tick++) {
    for (int i = 0; i < changes; i++)
      move_a_job_site(subject);
    bench_advance(subject->world, 1);
  }
  return (bench_seconds() - start) * 1e6 / TICKS_A_ROUND;
}

static void compare(Subject *subjects, const char *title, bool has_changes) {
  for (int round = 0; round < ROUNDS; round++)
    for (Subject *subject = subjects; subject < subjects + SUBJECTS; subject++)
      subject->microseconds[round] = time_round(subject, has_changes);
  printf("%s\n  villages  villagers     POIs  microseconds a tick  ratio\n", title);
  double base = bench_median(subjects[SMALL].microseconds, ROUNDS);
  for (Subject *subject = subjects; subject < subjects + SUBJECTS; subject++) {
    double median = bench_median(subject->microseconds, ROUNDS);
    printf("  %8d  %9d  %7d  %19.1f  %5.1f\n", subject->villages,
           subject->villages * VILLAGERS_PER_VILLAGE,
           subject->villages * (POIS_PER_VILLAGE + subject->extra_pois), median, median / base);
  }
}

int main(void) {
  Subject subjects[SUBJECTS] = {
      [SMALL] = {.villages = 100},
      [LARGE] = {.villages = 1000},
      [CROWDED] = {.villages = 100, .extra_pois = 9 * POIS_PER_VILLAGE},
  };
  for (Subject *subject = subjects; subject < subjects + SUBJECTS; subject++)
    subject->world = bench_villages(subject->villages, subject->extra_pois);
  compare(subjects, "No block changes:", false);
  compare(subjects, "Each tick, 1 village in 100 has a job site moved and searched for:", true);
  for (Subject *subject = subjects; subject < subjects + SUBJECTS; subject++)
    bench_check(subject->world, reeve_world_destroy(subject->world));
  return 0;
}
