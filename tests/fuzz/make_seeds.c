// Writes saves of the sampler at several ages, as FOLDER/snapshot/TICK and FOLDER/hand_over/TICK.
#include "sampler.h"

#include <stdio.h>
#include <stdlib.h>

static void write_seed(const char *folder, const char *sort, int tick, const void *bytes,
                       size_t size) {
  char path[4096];
  (void)snprintf(path, sizeof path, "%s/%s/%d", folder, sort, tick);
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
    perror(path);
    exit(EXIT_FAILURE);
  }
}

// What only a host can leave between two ticks: waiting events and searches, and a departed actor.
static void meddle(reeve_world *world, reeve_actor courier) {
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = "moth";
  reeve_actor moth;
  sampler_check(world, reeve_spawn(world, &def, &moth));
  sampler_check(world, reeve_despawn(world, moth));
  sampler_check(world, reeve_set_host_id(world, courier, UINT64_MAX - 1));
  sampler_check(world, reeve_set_attr(world, courier, "stamina", 3.5));
  sampler_check(world, reeve_emit(world, "recite", &(reeve_record){.actor = courier}));
  sampler_check(world, reeve_set_block(world, (reeve_cell){500, 0, 500}, "bell"));
  sampler_check(world, reeve_search_pois(world, (reeve_cell){500, 0, 500}));
}

static void write_seeds(const char *folder, int tick) {
  reeve_world *world = sampler_open(false);
  sampler_advance(world, tick);
  reeve_actor courier = reeve_find_by_number(world, 1);
  meddle(world, courier);
  const void *bytes;
  size_t size;
  sampler_check(world, reeve_save(world, &bytes, &size));
  write_seed(folder, "snapshot", tick, bytes, size);
  reeve_actor traveller = tick % 2 ? reeve_find_by_number(world, 2) : courier;
  sampler_check(world, reeve_hand_over(world, traveller, &bytes, &size));
  write_seed(folder, "hand_over", tick, bytes, size);
  sampler_check(world, reeve_world_destroy(world));
}

int main(int count, char **arguments) {
  if (count != 2) {
    (void)fputs("usage: make_seeds FOLDER\n", stderr);
    return EXIT_FAILURE;
  }
  static const int ticks[] = {1, 2, 50, 200, 203, 400};
  for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++)
    write_seeds(arguments[1], ticks[i]);
  return EXIT_SUCCESS;
}
