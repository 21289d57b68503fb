// Words usage errors, and finds the valid spelling nearest to a mistyped one.
#include "cli/usage.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void suggestion_start(Suggestion *nearest, const char *word) {
  const char *bare = word + strspn(word, "-");
  *nearest = (Suggestion){.word = word};
  (void)snprintf(nearest->bare, sizeof nearest->bare, "%.*s", (int)strcspn(bare, "="), bare);
  speller_start(&nearest->speller, nearest->bare);
}

void suggestion_offer(Suggestion *nearest, const char *candidate) {
  const char *bare = candidate + strspn(candidate, "-");
  speller_consider(&nearest->speller, bare);
  bool is_abbreviated =
      nearest->bare[0] && strncmp(nearest->bare, bare, strlen(nearest->bare)) == 0;
  if (nearest->speller.nearest == bare || (is_abbreviated && !nearest->best))
    nearest->best = candidate;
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
