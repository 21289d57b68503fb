// Finds and reads the .lua files of a mod on disk.
#ifndef REEVE_LUA_MODS_FILES_H
#define REEVE_LUA_MODS_FILES_H

#include "core/arena.h"

// Borrowed for the visit.
typedef struct ModFile {
  const char *file; // As it is opened.
  const char *path; // The end of `file` that is inside the mod.
} ModFile;

typedef reeve_status ModFileFn(void *user, const ModFile *file);

// `mod` is a folder or one file. The files come in no set order.
reeve_status visit_mod_files(Context *context, const char *mod, ModFileFn *visit, void *user);

reeve_status read_mod_file(Arena *arena, const char *file, const char **text, size_t *size);

bool ends_with(const char *text, const char *end);

#endif
