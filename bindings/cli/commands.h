// The commands of `reeve`, and the exit codes that they return.
#ifndef REEVE_CLI_COMMANDS_H
#define REEVE_CLI_COMMANDS_H

#include "cli/options.h"

typedef enum ExitCode {
  EXIT_FINE = 0,
  EXIT_FAILED = 1, // Scripts did not load, a test failed or a file is unusable.
  EXIT_USAGE = 2,
  EXIT_FAULTED = 3, // The run ended, but a script faulted.
} ExitCode;

ExitCode command_run(const Options *options);
ExitCode command_check(const Options *options);
ExitCode command_test(const Options *options);
ExitCode command_replay(const Options *options);
ExitCode command_deploy(const Options *options);
ExitCode command_new(const Options *options);

#endif
