// Tells the user what was wrong with the command line, and what was probably meant.
#ifndef REEVE_CLI_USAGE_H
#define REEVE_CLI_USAGE_H

#include "core/spelling.h"

// The valid spelling nearest to a word, among those offered so far.
typedef struct Suggestion {
  const char *word;
  const char *best; // Null while none is near enough.
  char bare[REEVE_MAX_NAME + 1];
  Speller speller;
} Suggestion;

void suggestion_start(Suggestion *nearest, const char *word);

// Leading dashes and an option's "=value" do not count as a difference.
void suggestion_offer(Suggestion *nearest, const char *candidate);

// Both write to stderr. `command` is null before one has been recognised.
void usage_error(const char *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void usage_unknown(const char *command, const char *sort, const Suggestion *nearest);

#endif
