// Where a run's output goes, by --quiet and --json, and the progress line that shares a terminal.
#ifndef REEVE_CLI_CONSOLE_H
#define REEVE_CLI_CONSOLE_H

#include <stdio.h>

#include "cli/options.h"

typedef struct cli_console {
  const cli_options *options;
  bool on_terminal;
  bool progress_is_shown;
  uint64_t started_at;
  uint64_t next_progress_at;
} cli_console;

cli_console console_open(const cli_options *options);

// Each returns a stream that is ready for whole lines. Ask again for each batch of them.
FILE *console_output(cli_console *console);
FILE *console_diagnostics(cli_console *console);
FILE *console_reports(cli_console *console); // For what a flag asked for: stderr under --quiet.

// Flushes the output and, in a long run on a terminal, shows how far it is.
void console_end_tick(cli_console *console, uint64_t ticks_run);

void console_close(cli_console *console);

#endif
