// An open-addressed set of strings, each stored behind its index.
#include "core/symbol.h"

#include "core/hash.h"

#include <string.h>

enum { MAX_SYMBOLS_FOR_UNDECLARED = 1 << 18, GUESS_BITS = 9 };

static Symbol *probe(Symbol *table, size_t capacity, const char *text) {
  size_t i = hash_bytes(text, strlen(text)) & (capacity - 1);
  while (table[i] && strcmp(table[i], text) != 0)
    i = (i + 1) & (capacity - 1);
  return &table[i];
}

// Callers mostly pass the same few constants again and again, so the address is a good guess.
Symbol symbol_find(const Symbols *symbols, const char *text) {
  if (symbols->count == 0)
    return NULL;
  Symbol *guess = &symbols->table[symbols->capacity + hash_address(text, GUESS_BITS)];
  if (!*guess || strcmp(*guess, text) != 0)
    *guess = *probe(symbols->table, symbols->capacity, text);
  return *guess;
}

// The set is followed by what was last found for each hash of a text's address.
static size_t table_bytes(size_t capacity) {
  return capacity ? (capacity + (1 << GUESS_BITS)) * sizeof(Symbol) : 0;
}

static reeve_status grow(Symbols *symbols) {
  size_t capacity = symbols->capacity ? symbols->capacity * 2 : 256;
  Symbol *table = allocate(symbols->arena.context, table_bytes(capacity));
  if (!table)
    return REEVE_NO_MEMORY;
  for (size_t i = 0; i < symbols->capacity; i++)
    if (symbols->table[i])
      *probe(table, capacity, symbols->table[i]) = symbols->table[i];
  deallocate(symbols->arena.context, symbols->table, table_bytes(symbols->capacity));
  symbols->table = table;
  symbols->capacity = capacity;
  return REEVE_OK;
}

reeve_status symbol_intern(Symbols *symbols, const char *text, Symbol *name) {
  Symbol found = symbol_find(symbols, text);
  if (found) {
    *name = found;
    return REEVE_OK;
  }
  if (symbols->count * 2 >= symbols->capacity)
    TRY(grow(symbols));
  size_t size = strlen(text) + 1;
  uint32_t *index = arena_allocate(&symbols->arena, sizeof *index + size);
  if (!index)
    return REEVE_NO_MEMORY;
  *index = (uint32_t)symbols->count++;
  *name = memcpy(index + 1, text, size);
  *probe(symbols->table, symbols->capacity, *name) = *name;
  return REEVE_OK;
}

reeve_status check_name(Context *context, const char *what, const char *text) {
  if (!text || !text[0])
    return FAIL(context, REEVE_INVALID, "%s is missing or empty", what);
  if (strlen(text) > REEVE_MAX_NAME)
    return FAIL(context, REEVE_LIMIT, "%s is longer than %d bytes", what, REEVE_MAX_NAME);
  return REEVE_OK;
}

reeve_status symbol_intern_undeclared(Symbols *symbols, const char *what, const char *text,
                                      Symbol *name) {
  TRY(check_name(symbols->arena.context, what, text));
  if (symbols->count >= MAX_SYMBOLS_FOR_UNDECLARED && !symbol_find(symbols, text))
    return FAIL(symbols->arena.context, REEVE_LIMIT,
                "%s \"%s\" is past the limit of %d different names: put what varies in the label",
                what, text, MAX_SYMBOLS_FOR_UNDECLARED);
  return symbol_intern(symbols, text, name);
}

void symbols_free(Symbols *symbols) {
  deallocate(symbols->arena.context, symbols->table, table_bytes(symbols->capacity));
  arena_free(&symbols->arena);
}
