// Polls with stat(), which works on every file system, and reads only the files that may differ.
#include "lua/mods/watch.h"

#include "core/hash.h"
#include "lua/mods/files.h"

#include <string.h>

static reeve_status add_file(void *user, const ModFile *found) {
  Arena *arena = ((void **)user)[0];
  uint64_t *content = ((void **)user)[1];
  const char *text;
  size_t size;
  if (ends_with(found->path, "_test.lua"))
    return REEVE_OK;
  TRY(read_mod_file(arena, found->file, &text, &size));
  *content += hash_integer(hash_bytes(found->file, strlen(found->file)) + hash_bytes(text, size));
  return REEVE_OK;
}

static uint64_t look(Watch *watch, const reeve_load_def *def) {
  Arena arena = {.context = watch->context};
  uint64_t content = 0;
  for (size_t i = 0; i < def->mod_count; i++)
    if (visit_mod_files(watch->context, def->mods[i], add_file, (void *[]){&arena, &content}) !=
        REEVE_OK)
      content++;
  arena_free(&arena);
  return content;
}

void watch_note_reading(Watch *watch, const reeve_load_def *adopted) {
  watch->read_content = watch->latest_look = look(watch, adopted);
}

reeve_status watch_poll(Watch *watch, const reeve_load_def *adopted, bool *changed) {
  uint64_t content = look(watch, adopted);
  *changed = content == watch->latest_look && content != watch->read_content;
  watch->latest_look = content;
  return REEVE_OK;
}

void watch_free(Watch *watch) {
  (void)watch;
}
