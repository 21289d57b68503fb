// Allocates for the command, and ends it with a message when that fails.
#include "cli/allocation.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"

void *allocate_or_exit(size_t size) {
  void *block = calloc(1, size > 0 ? size : 1);
  if (!block)
    exit_out_of_memory();
  return block;
}

void exit_out_of_memory(void) {
  fputs("reeve: out of memory\n", stderr);
  exit(EXIT_FAILED);
}
