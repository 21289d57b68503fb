// The summary that ends a run.
#ifndef REEVE_CLI_SUMMARY_H
#define REEVE_CLI_SUMMARY_H

#include "cli/console.h"
#include "reeve.h"

typedef struct run_totals {
  uint64_t ticks;
  uint64_t actions;
} run_totals;

void summary_report(cli_console *console, const reeve_world *world, const run_totals *totals);

#endif
