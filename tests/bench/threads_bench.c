// Times two worlds on two threads beside one on one, by the wall clock, so it needs a quiet
// machine.
//
// Each world is the same skirmish on the stock scripts, with the C library's allocator, and all
// must end on the same hash. Plain Lua states race likewise, to show what the machine itself
// allows.
#include "baseline.h"
#include "bench.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TICKS_A_ROUND = 16, BASELINE_ACTORS = 5000 };

enum { ALONE, LEFT, RIGHT, COPIES };

// One copy of a workload, which is made and run on a thread of its own, as a server would have it.
typedef struct Copy {
  const struct Workload *workload;
  void *state;
  pthread_t thread;
  sem_t may_run, has_run;
} Copy;

typedef struct Workload {
  const char *name;
  void *(*open)(void);
  void (*run)(void *state);
  Copy copies[COPIES];
  double alone[BENCH_ROUNDS], paired[BENCH_ROUNDS];
} Workload;

static void *open_world(void) {
  return bench_world(NULL, "tests/bench/mods/threads.lua");
}

static void run_world(void *world) {
  bench_advance(world, TICKS_A_ROUND);
}

static void *open_baseline(void) {
  Baseline *baseline = baseline_open("tests/bench/baselines/utility.lua", "plain");
  baseline_call(baseline, "spawn", BASELINE_ACTORS);
  baseline_call(baseline, "stir", 0);
  return baseline;
}

static void run_baseline(void *baseline) {
  baseline_call(baseline, "advance", 1);
}

// The first round is not timed.
static void *serve(void *self) {
  Copy *copy = self;
  copy->state = copy->workload->open();
  copy->workload->run(copy->state);
  sem_post(&copy->has_run);
  for (int round = 0; round < BENCH_ROUNDS; round++) {
    sem_wait(&copy->may_run);
    copy->workload->run(copy->state);
    sem_post(&copy->has_run);
  }
  return NULL;
}

static void start(Workload *workload) {
  for (Copy *copy = workload->copies; copy < workload->copies + COPIES; copy++) {
    copy->workload = workload;
    if (sem_init(&copy->may_run, 0, 0) != 0 || sem_init(&copy->has_run, 0, 0) != 0 ||
        pthread_create(&copy->thread, NULL, serve, copy) != 0) {
      fputs("a thread could not be started\n", stderr);
      exit(EXIT_FAILURE);
    }
    sem_wait(&copy->has_run);
  }
}

static double wall_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Runs a round of each copy from `first` to `last`, all at once.
static double time_round(Workload *workload, int first, int last) {
  double began = wall_seconds();
  for (int i = first; i <= last; i++)
    sem_post(&workload->copies[i].may_run);
  for (int i = first; i <= last; i++)
    sem_wait(&workload->copies[i].has_run);
  return wall_seconds() - began;
}

static void race(Workload *workloads, size_t count) {
  for (int round = 0; round < BENCH_ROUNDS; round++)
    for (Workload *workload = workloads; workload < workloads + count; workload++) {
      workload->alone[round] = time_round(workload, ALONE, ALONE);
      workload->paired[round] = time_round(workload, LEFT, RIGHT);
    }
}

// Rounds differ in their work, so each is compared with its own twin.
static void report(Workload *workload) {
  double gains[BENCH_ROUNDS];
  for (int i = 0; i < BENCH_ROUNDS; i++)
    gains[i] = 2 * workload->alone[i] / workload->paired[i];
  printf("  %-9s  %10.1f  %10.1f  %22.2f\n", workload->name,
         bench_median(workload->alone, BENCH_ROUNDS) * 1e3,
         bench_median(workload->paired, BENCH_ROUNDS) * 1e3, bench_median(gains, BENCH_ROUNDS));
}

static uint64_t hash_of(reeve_world *world) {
  uint64_t hash;
  bench_check(world, reeve_hash(world, &hash));
  return hash;
}

static void close_copies(const Workload *worlds, const Workload *baselines) {
  uint64_t hash = hash_of(worlds->copies[ALONE].state);
  for (int i = 0; i < COPIES; i++) {
    pthread_join(worlds->copies[i].thread, NULL);
    pthread_join(baselines->copies[i].thread, NULL);
    bench_expect_equal("whether the hashes agree", hash_of(worlds->copies[i].state) == hash, true);
    bench_expect_equal("the number of faults", (double)reeve_fault_count(worlds->copies[i].state),
                       0);
    reeve_world_destroy(worlds->copies[i].state);
    baseline_close(baselines->copies[i].state);
  }
}

int main(void) {
  Workload workloads[] = {{"Reeve", open_world, .run = run_world},
                          {"plain Lua", open_baseline, .run = run_baseline}};
  start(&workloads[0]);
  start(&workloads[1]);
  race(workloads, 2);
  printf("Two worlds of %zu actors on two threads, in rounds of %d ticks\n"
         "  workload   ms for one  ms for two  throughput against one\n",
         reeve_actor_count(workloads[0].copies[ALONE].state), TICKS_A_ROUND);
  close_copies(&workloads[0], &workloads[1]);
  report(&workloads[0]);
  report(&workloads[1]);
}
