// `reeve check --resume`: finds state that a save loses.
#ifndef REEVE_CLI_RESUMING_H
#define REEVE_CLI_RESUMING_H

#include "cli/commands.h"

ExitCode check_resuming(const Options *options);

#endif
