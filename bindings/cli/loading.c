// Creates a world and loads the mods that the command line names.
#include "cli/loading.h"

#include <stdio.h>

static void log_plainly(void *user, reeve_log_level level, const char *text) {
  (void)user;
  if (level == REEVE_LOG_PRINT)
    puts(text);
  fflush(stdout);
  if (level != REEVE_LOG_PRINT)
    fprintf(stderr, "%s\n", text);
}

reeve_world_def world_def_from(const Options *options) {
  reeve_world_def def = reeve_world_defaults();
  def.seed = options->seed;
  def.budget = options->budget;
  def.memory_cap = options->memory_cap;
  def.log = log_plainly;
  return def;
}

reeve_load_def load_def_from(const Options *options) {
  reeve_load_def def = reeve_load_defaults();
  def.mods = options->operands;
  def.mod_count = options->operand_count;
  def.encoding = options->encoding;
  return def;
}

bool open_world(reeve_world **world, const reeve_world_def *def, const Options *options) {
  if (reeve_world_create(def, world) != REEVE_OK)
    return false;
  reeve_load_def mods = load_def_from(options);
  if (reeve_load(*world, &mods) == REEVE_OK)
    return true;
  def->log(def->user, REEVE_LOG_ERROR, reeve_error(*world));
  reeve_world_destroy(*world);
  *world = NULL;
  return false;
}

bool check_mods(reeve_world **world, const Options *options, size_t *warnings) {
  reeve_world_def def = world_def_from(options);
  if (!open_world(world, &def, options))
    return false;
  for (const char *warning; (warning = reeve_warning_at(*world, *warnings)); ++*warnings)
    fprintf(stderr, "%s\n", warning);
  return true;
}
