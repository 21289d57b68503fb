// Turns the command line into a world with its mods loaded.
#ifndef REEVE_CLI_LOADING_H
#define REEVE_CLI_LOADING_H

#include "cli/options.h"
#include "reeve.h"

// Its log sends what scripts print to stdout, and all else to stderr.
reeve_world_def world_def_from(const Options *options);

reeve_load_def load_def_from(const Options *options);

// Leaves `*world` null on failure, once the cause has gone to `def->log`.
bool open_world(reeve_world **world, const reeve_world_def *def, const Options *options);

// As open_world(). It also writes the warnings to stderr, and counts them on from 0.
bool check_mods(reeve_world **world, const Options *options, size_t *warnings);

#endif
