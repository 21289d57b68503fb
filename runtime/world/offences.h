// Which callbacks rest, in a snapshot. A world that goes on under the same code needs them to go on
// exactly; new code starts with a clean slate, as after a reload.
#ifndef REEVE_WORLD_OFFENCES_H
#define REEVE_WORLD_OFFENCES_H

#include "core/archive.h"
#include "ruleset/ruleset.h"

void write_offences(Writer *writer, const Supervisor *supervisor, const Ruleset *ruleset);

// Checks the offences, which end their part, and makes room for them. It does not move the reader.
reeve_status prepare_offences(const Reader *reader, Supervisor *supervisor);

// Replaces the supervisor's own, and after the above cannot fail. Other code gets a clean slate.
void impose_offences(Reader *reader, Supervisor *supervisor, const Ruleset *ruleset);

#endif
