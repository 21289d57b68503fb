// Which callbacks rest, in a snapshot. A world that goes on under the same code needs them to go on
// exactly; new code starts with a clean slate, as after a reload.
#ifndef REEVE_WORLD_OFFENCES_H
#define REEVE_WORLD_OFFENCES_H

#include "core/archive.h"
#include "ruleset/ruleset.h"

void write_offences(Writer *writer, const Supervisor *supervisor, const Ruleset *ruleset);

// Adds to a supervisor that has forgiven all. What cannot be read is only forgiven too.
void read_offences(Reader *reader, Supervisor *supervisor, const Ruleset *ruleset);

#endif
