// The commands of `reeve`, and the exit codes that they return.
#ifndef REEVE_CLI_COMMANDS_H
#define REEVE_CLI_COMMANDS_H

#include "cli/options.h"

typedef enum exit_code {
  EXIT_FINE = 0,
  EXIT_FAILED = 1, // Scripts did not load, a test failed or a file is unusable.
  EXIT_USAGE = 2,
  EXIT_FAULTED = 3, // The run ended, but a script faulted.
} exit_code;

exit_code command_run(const cli_options *options);
exit_code command_check(const cli_options *options);
exit_code command_test(const cli_options *options);
exit_code command_new(const cli_options *options);

#endif
