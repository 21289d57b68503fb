// The report of --profile.
#ifndef REEVE_CLI_PROFILE_H
#define REEVE_CLI_PROFILE_H

#include <jansson.h>

#include "cli/console.h"
#include "reeve.h"

json_t *json_from_profile(const reeve_world *world);

void profile_report(Console *console, const reeve_world *world);

#endif
