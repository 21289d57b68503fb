// Gathers scripts from the library itself, from folders and from the host's memory.
#include "lua/mods/sources.h"

#include "lua/mods/files.h"
#include "lua/stock.h"

#include <string.h>

#define FIRST_LOAD_DEF_SIZE (offsetof(reeve_load_def, source_count) + sizeof(size_t))

typedef struct Gathering {
  Sources *sources;
  bool with_tests;
} Gathering;

void reeve_load_def_init(reeve_load_def *def, size_t size) {
  fill_def(def, size, &(reeve_load_def){0}, sizeof(reeve_load_def));
}

reeve_status adopt_load_def(Context *context, const reeve_load_def *given, reeve_load_def *full) {
  *full = reeve_load_defaults();
  if (given)
    TRY(adopt_def(context, "reeve_load", given, full, FIRST_LOAD_DEF_SIZE, sizeof *full));
  for (size_t i = 0; i < full->mod_count; i++)
    if (!full->mods || !full->mods[i] || !full->mods[i][0])
      return FAIL(context, REEVE_INVALID, "the path of mod %zu is null or empty", i + 1);
  for (size_t i = 0; i < full->source_count; i++) {
    const reeve_source *source = full->sources ? &full->sources[i] : NULL;
    if (!source || !source->mod || !source->path || (!source->text && source->size))
      return FAIL(context, REEVE_INVALID, "source %zu lacks its mod, its path or its text", i + 1);
  }
  return REEVE_OK;
}

static SourceRole role_of(const char *path) {
  if (strncmp(path, "lib/", strlen("lib/")) == 0)
    return SOURCE_MODULE;
  return ends_with(path, "_test.lua") ? SOURCE_TEST : SOURCE_SCRIPT;
}

static bool is_wanted(const Gathering *gathering, const char *path) {
  return gathering->with_tests || role_of(path) != SOURCE_TEST;
}

// Adds to the latest mod. The strings must last as long as the set.
static reeve_status add_source(Sources *sources, const char *path, const char *file,
                               const char *text, size_t size) {
  Source source = {sources->mod_count - 1, path, file, role_of(path), text, size};
  return ARRAY_PUSH(sources->arena.context, &sources->list, source);
}

// In the source tree the stock's modules are under scripts/lib/.
static reeve_status add_stock(Sources *sources) {
  static const char modules[] = "scripts/lib/";
  sources->mod_count++;
  for (size_t i = 0; i < stock_script_count; i++) {
    const reeve_source *script = &stock_scripts[i];
    bool is_module = strncmp(script->path, modules, strlen(modules)) == 0;
    const char *path = script->path + (is_module ? strlen("scripts/") : 0);
    TRY(add_source(sources, path, script->path, script->text, script->size));
  }
  return REEVE_OK;
}

static reeve_status add_file(void *user, const ModFile *found) {
  const Gathering *gathering = user;
  Sources *sources = gathering->sources;
  if (!is_wanted(gathering, found->path))
    return REEVE_OK;
  const char *file = arena_text(&sources->arena, found->file, strlen(found->file));
  if (!file)
    return REEVE_NO_MEMORY;
  const char *text;
  size_t size;
  TRY(read_mod_file(&sources->arena, file, &text, &size));
  return add_source(sources, file + (found->path - found->file), file, text, size);
}

static reeve_status add_from_memory(const Gathering *gathering, const reeve_source *given) {
  Arena *arena = &gathering->sources->arena;
  if (!is_wanted(gathering, given->path))
    return REEVE_OK;
  const char *file = arena_format(arena, "%s/%s", given->mod, given->path);
  const char *text = arena_text(arena, given->text, given->size);
  if (!file || !text)
    return REEVE_NO_MEMORY;
  return add_source(gathering->sources, file + strlen(given->mod) + 1, file, text, given->size);
}

static bool opens_a_mod(const reeve_source *sources, size_t index) {
  for (size_t i = index; i-- > 0;)
    if (strcmp(sources[i].mod, sources[index].mod) == 0)
      return false;
  return true;
}

static reeve_status add_memory_mods(const Gathering *gathering, const reeve_load_def *def) {
  for (size_t first = 0; first < def->source_count; first++) {
    if (!opens_a_mod(def->sources, first))
      continue;
    gathering->sources->mod_count++;
    for (size_t i = first; i < def->source_count; i++)
      if (strcmp(def->sources[i].mod, def->sources[first].mod) == 0)
        TRY(add_from_memory(gathering, &def->sources[i]));
  }
  return REEVE_OK;
}

static int compare_sources(const void *left, const void *right) {
  const Source *a = left;
  const Source *b = right;
  return a->mod != b->mod ? COMPARE(a->mod, b->mod) : strcmp(a->path, b->path);
}

static reeve_status put_in_order(Sources *sources) {
  Source *list = sources->list.items;
  sort_items(list, sources->list.count, sizeof *list, compare_sources);
  for (size_t i = 1; i < sources->list.count; i++)
    if (compare_sources(&list[i - 1], &list[i]) == 0)
      return FAIL(sources->arena.context, REEVE_INVALID, "%s: it is among the sources twice",
                  list[i].file);
  return REEVE_OK;
}

reeve_status gather_sources(Sources *sources, const reeve_load_def *def, bool with_tests) {
  Gathering gathering = {sources, with_tests};
  TRY(add_stock(sources));
  for (size_t i = 0; i < def->mod_count; i++) {
    sources->mod_count++;
    TRY(visit_mod_files(sources->arena.context, def->mods[i], add_file, &gathering));
  }
  TRY(add_memory_mods(&gathering, def));
  return put_in_order(sources);
}

void sources_free(Sources *sources) {
  ARRAY_FREE(sources->arena.context, &sources->list);
  arena_free(&sources->arena);
}
