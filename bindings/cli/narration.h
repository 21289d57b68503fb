// Tells a person who did what.
#ifndef REEVE_CLI_NARRATION_H
#define REEVE_CLI_NARRATION_H

#include "cli/console.h"
#include "cli/roster.h"

typedef struct event_narrator {
  reeve_world *world;
  cli_console *console;
  actor_roster roster;
} event_narrator;

event_narrator narrator_open(reeve_world *world, cli_console *console);

// Writes a line for each event of the latest tick that is worth one.
void narrator_tell_tick(event_narrator *narrator);

void narrator_close(event_narrator *narrator);

#endif
