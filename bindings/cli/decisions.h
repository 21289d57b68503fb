// Follows the decisions of the actors that --trace and --matrix name.
#ifndef REEVE_CLI_DECISIONS_H
#define REEVE_CLI_DECISIONS_H

#include "cli/console.h"
#include "reeve.h"

typedef struct decision_watch {
  reeve_world *world;
  cli_console *console;
  struct behavior_matrix *matrices; // One for each --matrix.
  bool *was_traced;                 // One for each --trace.
} decision_watch;

decision_watch decisions_open(reeve_world *world, cli_console *console);

// After each tick: shows its traces, and keeps its matrix rows.
void decisions_observe(decision_watch *watch);

// At the end: shows the matrices, and names the actors that never decided.
void decisions_report(const decision_watch *watch);

void decisions_close(decision_watch *watch);

#endif
