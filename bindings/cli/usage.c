// Words usage errors, and finds the valid spelling nearest to a mistyped one.
#include "cli/usage.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

// Edits that turn one word into the other. A swap of neighbours is one edit.
static size_t edits_between(const char *a, size_t a_size, const char *b, size_t b_size) {
  size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
  for (size_t i = 0; i <= a_size; i++) {
    for (size_t j = 0; j <= b_size; j++) {
      size_t best = i + j;
      if (i > 0 && j > 0) {
        size_t replaced = edits[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != b[j - 1]);
        best = smaller(replaced, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = smaller(best, edits[i - 2][j - 2] + 1);
      edits[i][j] = best;
    }
  }
  return edits[a_size][b_size];
}

Suggestion suggestion_for(const char *word) {
  return (Suggestion){.word = word, .distance = SIZE_MAX};
}

void suggestion_offer(Suggestion *nearest, const char *candidate) {
  const char *typed = nearest->word + strspn(nearest->word, "-");
  const char *valid = candidate + strspn(candidate, "-");
  size_t typed_size = strcspn(typed, "=");
  size_t valid_size = strlen(valid);
  if (typed_size == 0 || typed_size > LONGEST_WORD || valid_size > LONGEST_WORD)
    return;
  size_t distance = edits_between(typed, typed_size, valid, valid_size);
  bool abbreviates = strncmp(typed, valid, typed_size) == 0;
  if ((abbreviates || distance <= (valid_size + 1) / 3) && distance < nearest->distance) {
    nearest->best = candidate;
    nearest->distance = distance;
  }
}

void usage_error(const char *command, const char *format, ...) {
  const char *space = command ? " " : "";
  const char *name = command ? command : "";
  fprintf(stderr, "reeve%s%s: ", space, name);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fprintf(stderr, "\nTry \"reeve%s%s --help\".\n", space, name);
}

void usage_unknown(const char *command, const char *sort, const Suggestion *nearest) {
  if (nearest->best)
    usage_error(command, "unknown %s \"%s\" (did you mean \"%s\"?)", sort, nearest->word,
                nearest->best);
  else
    usage_error(command, "unknown %s \"%s\"", sort, nearest->word);
}
