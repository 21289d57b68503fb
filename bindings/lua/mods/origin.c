// Copies all that a def points to.
#include "lua/mods/origin.h"

#include "lua/mods/sources.h"

#include <string.h>

// Replaces a text, unless it is null, by a copy.
static bool keep_text(Arena *arena, const char **text) {
  return !*text || (*text = arena_text(arena, *text, strlen(*text))) != NULL;
}

static bool keep_source(Arena *arena, reeve_source *source) {
  source->text = arena_text(arena, source->text, source->size);
  return source->text && keep_text(arena, &source->mod) && keep_text(arena, &source->path);
}

static bool keep_def(Arena *arena, reeve_load_def *def) {
  const char **mods = arena_copy(arena, (const void *)def->mods, def->mod_count * sizeof *mods);
  reeve_source *sources = arena_copy(arena, def->sources, def->source_count * sizeof *sources);
  bool kept = mods && sources && keep_text(arena, &def->encoding);
  for (size_t i = 0; kept && i < def->mod_count; i++)
    kept = keep_text(arena, &mods[i]);
  for (size_t i = 0; kept && i < def->source_count; i++)
    kept = keep_source(arena, &sources[i]);
  def->mods = mods;
  def->sources = sources;
  return kept;
}

reeve_status origin_create(Context *context, const reeve_load_def *def, Origin **created) {
  reeve_load_def full;
  TRY(adopt_load_def(context, def, &full));
  Origin *origin = allocate(context, sizeof *origin);
  if (!origin)
    return REEVE_NO_MEMORY;
  *origin = (Origin){.arena.context = context, .def = full, .watch.context = context};
  if (!keep_def(&origin->arena, &origin->def)) {
    origin_free(origin);
    return REEVE_NO_MEMORY;
  }
  *created = origin;
  return REEVE_OK;
}

void origin_free(Origin *origin) {
  if (!origin)
    return;
  watch_free(&origin->watch);
  arena_free(&origin->arena);
  deallocate(origin->arena.context, origin, sizeof *origin);
}
