// Runs a set of sources to build a ruleset, and gives that to the world.
#ifndef REEVE_LUA_MODS_LOADER_H
#define REEVE_LUA_MODS_LOADER_H

#include "lua/mods/sources.h"
#include "lua/program.h"

// Of the test files only `test_file` runs, last. It may be null.
reeve_status load_sources(LuaHost *host, const Sources *sources, const Source *test_file);

#endif
