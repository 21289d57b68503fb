// The declarations of one sort, by name and in the order declared.
#ifndef REEVE_BASE_CATALOG_H
#define REEVE_BASE_CATALOG_H

#include "core/array.h"
#include "core/declarations.h"
#include "core/symbol.h"

// Each entry is a struct that begins with its Declaration, whose name is a symbol.
typedef struct Catalog {
  const char *sort;
  Symbols *symbols;
  ARRAY(void *) entries;
  ARRAY(void *) by_symbol;
} Catalog;

static inline void *catalog_find(const Catalog *catalog, Symbol name) {
  uint32_t index = symbol_index(name);
  return index < catalog->by_symbol.capacity ? catalog->by_symbol.items[index] : NULL;
}

// Null for text that is null or names nothing.
void *catalog_find_text(const Catalog *catalog, const char *text);

// As catalog_find_text, but records an error with the nearest valid spelling.
void *catalog_require(const Catalog *catalog, const char *text);

// The status for a name that was required and not found.
static inline reeve_status status_of_missing(const char *text) {
  return text ? REEVE_UNKNOWN_NAME : REEVE_INVALID;
}

// For a name that may be of two sorts, of which the first comes first. One result is left null.
reeve_status catalog_require_either(const Catalog *first, const Catalog *second, const char *text,
                                    const void **in_first, const void **in_second);

// Interns the entry's name. An override takes the place of the entry that it replaces.
reeve_status catalog_add(Catalog *catalog, Declaration *entry);

void catalog_free(Catalog *catalog);

#endif
