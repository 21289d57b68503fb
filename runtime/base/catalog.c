// Name look-up, and the errors for unknown and repeated names.
#include "base/catalog.h"

#include "core/spelling.h"
#include "core/text.h"

static Context *context_of(const Catalog *catalog) {
  return catalog->symbols->arena.context;
}

void *catalog_find_text(const Catalog *catalog, const char *text) {
  Symbol name = text ? symbol_find(catalog->symbols, text) : NULL;
  return name ? catalog_find(catalog, name) : NULL;
}

static void consider_names(Speller *speller, const Catalog *catalog) {
  for (size_t i = 0; catalog && i < catalog->entries.count; i++)
    speller_consider(speller, ((const Declaration *)catalog->entries.items[i])->name);
}

// `other` may be null.
static void set_missing_error(const Catalog *catalog, const Catalog *other, const char *text) {
  if (!text) {
    set_error(context_of(catalog), "the %s's name is null", catalog->sort);
    return;
  }
  Speller speller;
  speller_start(&speller, text);
  consider_names(&speller, catalog);
  consider_names(&speller, other);
  set_error(context_of(catalog), "unknown %s \"%.*s\"%s", catalog->sort, quoted_length(text), text,
            speller_hint(&speller));
}

void *catalog_require(const Catalog *catalog, const char *text) {
  void *entry = catalog_find_text(catalog, text);
  if (!entry)
    set_missing_error(catalog, NULL, text);
  return entry;
}

reeve_status catalog_require_either(const Catalog *first, const Catalog *second, const char *text,
                                    const void **in_first, const void **in_second) {
  *in_first = catalog_find_text(first, text);
  *in_second = *in_first ? NULL : catalog_find_text(second, text);
  if (*in_first || *in_second)
    return REEVE_OK;
  set_missing_error(first, second, text);
  return status_of_missing(text);
}

reeve_status catalog_add(Catalog *catalog, Declaration *entry) {
  Context *context = context_of(catalog);
  TRY(check_name(context, "the name", entry->name));
  TRY(symbol_intern(catalog->symbols, entry->name, &entry->name));
  const Declaration *earlier = catalog_find(catalog, entry->name);
  if (earlier && !entry->override)
    return FAIL(context, REEVE_SCRIPT_ERROR,
                "already defined at %s (say override = true to replace it)", earlier->where);
  TRY(ARRAY_RESERVE(context, &catalog->entries, 1));
  TRY(ARRAY_RESERVE(context, &catalog->by_symbol, symbol_index(entry->name) + (size_t)1));

  size_t position = earlier ? 0 : catalog->entries.count++;
  while (earlier && catalog->entries.items[position] != earlier)
    position++;
  catalog->entries.items[position] = entry;
  catalog->by_symbol.items[symbol_index(entry->name)] = entry;
  return REEVE_OK;
}

void catalog_free(Catalog *catalog) {
  ARRAY_FREE(context_of(catalog), &catalog->entries);
  ARRAY_FREE(context_of(catalog), &catalog->by_symbol);
}
