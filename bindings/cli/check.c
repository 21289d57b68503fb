// `reeve check`: loads mods without running them, and shows their likely mistakes.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/resuming.h"
#include "cli/wording.h"

ExitCode command_check(const Options *options) {
  reeve_world_def def = world_def_from(options);
  reeve_world *world = NULL;
  if (!open_world(&world, &def, options))
    return EXIT_FAILED;
  size_t warnings = 0;
  for (const char *warning; (warning = reeve_warning_at(world, warnings)); warnings++)
    fprintf(stderr, "%s\n", warning);
  reeve_world_destroy(world);
  ExitCode code = options->resume ? check_resuming(options) : EXIT_FINE;
  if (code == EXIT_FINE)
    printf("OK: %s, %s\n", counted(options->operand_count, "mod").text,
           counted(warnings, "warning").text);
  return code;
}
