// Scripts that the command keeps in memory, to load them later.
#ifndef REEVE_CLI_SOURCE_LIST_H
#define REEVE_CLI_SOURCE_LIST_H

#include "reeve.h"

// Zeroed, it is empty.
typedef struct SourceList {
  reeve_source *items;
  size_t count;
} SourceList;

// Copies all that the source points to.
void source_list_add(SourceList *list, const reeve_source *source);

// Borrowed: valid until the list changes.
reeve_load_def source_list_def(const SourceList *list);

void source_list_free(SourceList *list);

#endif
