// A whole host: create, load, spawn, intend, tick, read events, destroy. Its arguments are mods.
#include <reeve.h>
#include <stdio.h>
#include <stdlib.h>

static void check(reeve_world *world, reeve_status status) {
  if (status == REEVE_OK)
    return;
  fprintf(stderr, "%s\n", world ? reeve_error(world) : reeve_status_text(status));
  reeve_world_destroy(world);
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  reeve_world *world = NULL;
  check(NULL, reeve_world_create(NULL, &world));

  reeve_load_def scripts = reeve_load_defaults(); // The stock scripts always load first.
  scripts.mods = (const char *const *)argv + 1;
  scripts.mod_count = (size_t)argc - 1;
  check(world, reeve_load(world, &scripts));

  reeve_actor player;
  reeve_spawn_def spawn = reeve_spawn_defaults();
  spawn.kind = "player";
  check(world, reeve_spawn(world, &spawn, &player));

  reeve_record click = {.has = REEVE_HAS_POSITION, .x = 3, .y = 0, .z = 2};
  check(world, reeve_intend(world, player, "move", &click, 0));

  for (int tick = 1; tick <= 20; tick++) {
    check(world, reeve_tick(world));
    const reeve_event *event;
    for (size_t i = 0; (event = reeve_event_at(world, i)); i++)
      printf("tick %d: %s %s (%g, %g, %g)\n", tick, event->name,
             event->action ? event->action : "-", event->record.x, event->record.y,
             event->record.z);
  }
  reeve_world_destroy(world);
  return EXIT_SUCCESS;
}
