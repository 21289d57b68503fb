// The files that `reeve new` writes, which the build embeds under their paths in the repository.
#ifndef REEVE_CLI_TEMPLATE_H
#define REEVE_CLI_TEMPLATE_H

#include "reeve.h"

extern const reeve_source template_files[];
extern const size_t template_file_count;

#endif
