// A ruleset without its code: as much of the declarations as gives state its meaning.
// A snapshot is read under the outline that it brings, and then fitted to today's ruleset just as a
// reload fits a running world. So there is one set of rules for changed scripts, not two.
#ifndef REEVE_RULESET_OUTLINE_H
#define REEVE_RULESET_OUTLINE_H

#include "core/archive.h"
#include "ruleset/ruleset.h"

void write_outline(Writer *writer, const Ruleset *ruleset);

// Declares into a new ruleset, and resolves it. Its callbacks must never be called.
void read_outline(Reader *reader, Ruleset *outline);

// One kind, on its own. The second gives null once the reading has failed.
void write_kind_outline(Writer *writer, const Kind *kind);
const Kind *read_kind_outline(Reader *reader, Ruleset *outline);

#endif
