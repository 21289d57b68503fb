// Loads the mod of the fixtures, by its path from the top of the repository.
#include "sampler.h"

#include <stdio.h>
#include <stdlib.h>

static const char edit[] =
    "local reeve = require('reeve') "
    "reeve.kind({ name = 'courier', override = true, "
    "             attrs = { stamina = { max = 2 }, rank = 1 } }) "
    "reeve.village_rules({ bed_capacity = 2 }) "
    "reeve.migration({ name = 'ranks', actor = function(actor, former) "
    "  actor.memory.was_sworn = former.sworn assert(former.stamina ~= 3) end })";

void sampler_check(const reeve_world *world, reeve_status status) {
  if (status == REEVE_OK)
    return;
  (void)fprintf(stderr, "%s: %s\n", reeve_status_text(status), reeve_error(world));
  abort();
}

reeve_world *sampler_open(bool is_edited) {
  reeve_world *world;
  reeve_world_def def = reeve_world_defaults();
  def.path_nodes = 1024;
  sampler_check(NULL, reeve_world_create(&def, &world));
  reeve_load_def load = reeve_load_defaults();
  load.mods = (const char *[]){"tests/fixtures/format1/sampler.lua"};
  load.mod_count = 1;
  load.sources = &(reeve_source){"edit", "edit.lua", edit, sizeof edit - 1};
  load.source_count = is_edited;
  sampler_check(world, reeve_load(world, &load));
  return world;
}

void sampler_advance(reeve_world *world, int ticks) {
  for (; ticks > 0; ticks--)
    sampler_check(world, reeve_tick(world));
}
