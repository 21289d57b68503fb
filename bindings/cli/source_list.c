// A growing list of sources that owns their names and texts.
#include "cli/source_list.h"

#include <stdlib.h>
#include <string.h>

#include "common/allocation.h"

static const char *copy_of(const char *bytes, size_t size) {
  char *copy = allocate_or_exit(size + 1);
  return size > 0 ? memcpy(copy, bytes, size) : copy;
}

void source_list_add(SourceList *list, const reeve_source *source) {
  list->items = resize_or_exit(list->items, (list->count + 1) * sizeof *list->items);
  list->items[list->count++] = (reeve_source){copy_of(source->mod, strlen(source->mod)),
                                              copy_of(source->path, strlen(source->path)),
                                              copy_of(source->text, source->size), source->size};
}

reeve_load_def source_list_def(const SourceList *list) {
  reeve_load_def def = reeve_load_defaults();
  def.sources = list->items;
  def.source_count = list->count;
  return def;
}

void source_list_free(SourceList *list) {
  for (size_t i = 0; i < list->count; i++) {
    free((void *)list->items[i].mod);
    free((void *)list->items[i].path);
    free((void *)list->items[i].text);
  }
  free(list->items);
  *list = (SourceList){0};
}
