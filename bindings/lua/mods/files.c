// Walks a mod's folders.
#include "lua/mods/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FOLDER_DEPTH = 16 };

typedef struct Walk {
  Context *context;
  ModFileFn *visit;
  void *user;
  size_t root_length; // With the slash that follows it.
  char file[PATH_MAX];
} Walk;

bool ends_with(const char *text, const char *end) {
  size_t length = strlen(text);
  return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

static reeve_status refuse_file(Context *context, const char *file, const char *doing) {
  char cause[128];
  if (strerror_r(errno, cause, sizeof cause) != 0)
    cause[0] = '\0';
  return FAIL(context, REEVE_FILE_ERROR, "%s: cannot %s: %s", file, doing, cause);
}

static reeve_status walk_folder(Walk *walk, int depth);

static reeve_status walk_entry(Walk *walk, size_t length, const char *name, int depth) {
  size_t room = sizeof walk->file - length;
  if ((size_t)snprintf(walk->file + length, room, "/%s", name) >= room)
    return FAIL(walk->context, REEVE_FILE_ERROR, "%s: the path is too long", walk->file);
  bool is_script = ends_with(name, ".lua");
  struct stat facts;
  if (stat(walk->file, &facts) != 0)
    return is_script ? refuse_file(walk->context, walk->file, "read the script") : REEVE_OK;
  if (S_ISDIR(facts.st_mode))
    return walk_folder(walk, depth + 1);
  if (!is_script || !S_ISREG(facts.st_mode))
    return REEVE_OK;
  return walk->visit(walk->user, &(ModFile){walk->file, walk->file + walk->root_length});
}

static reeve_status walk_folder(Walk *walk, int depth) {
  if (depth > MAX_FOLDER_DEPTH)
    return FAIL(walk->context, REEVE_FILE_ERROR, "%s: folders are nested over %d deep", walk->file,
                MAX_FOLDER_DEPTH);
  DIR *folder = opendir(walk->file);
  if (!folder)
    return refuse_file(walk->context, walk->file, "open the folder");
  size_t length = strlen(walk->file);
  reeve_status status = REEVE_OK;
  for (const struct dirent *entry; status == REEVE_OK && (entry = readdir(folder));)
    if (entry->d_name[0] != '.')
      status = walk_entry(walk, length, entry->d_name, depth);
  closedir(folder);
  return status;
}

reeve_status visit_mod_files(Context *context, const char *mod, ModFileFn *visit, void *user) {
  struct stat facts;
  if (stat(mod, &facts) != 0)
    return refuse_file(context, mod, "open the mod");
  if (S_ISREG(facts.st_mode) && ends_with(mod, ".lua")) {
    const char *slash = strrchr(mod, '/');
    return visit(user, &(ModFile){mod, slash ? slash + 1 : mod});
  }
  if (!S_ISDIR(facts.st_mode))
    return FAIL(context, REEVE_FILE_ERROR, "%s: a mod is a folder or a .lua file", mod);

  size_t length = strlen(mod);
  while (length > 1 && mod[length - 1] == '/')
    length--;
  Walk walk = {context, visit, user, .root_length = length + 1};
  (void)snprintf(walk.file, sizeof walk.file, "%.*s", (int)length, mod);
  return walk_folder(&walk, 0);
}

static reeve_status read_stream(Arena *arena, const char *file, FILE *stream, const char **text,
                                size_t *size) {
  struct stat facts;
  if (fstat(fileno(stream), &facts) != 0)
    return refuse_file(arena->context, file, "read the script");
  char *bytes = arena_allocate(arena, (size_t)facts.st_size + 1);
  if (!bytes)
    return REEVE_NO_MEMORY;
  *size = fread(bytes, 1, (size_t)facts.st_size, stream);
  *text = bytes;
  return ferror(stream) ? refuse_file(arena->context, file, "read the script") : REEVE_OK;
}

reeve_status read_mod_file(Arena *arena, const char *file, const char **text, size_t *size) {
  FILE *stream = fopen(file, "rb");
  if (!stream)
    return refuse_file(arena->context, file, "read the script");
  reeve_status status = read_stream(arena, file, stream, text, size);
  (void)fclose(stream);
  return status;
}
