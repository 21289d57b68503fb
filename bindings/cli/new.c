// `reeve new`: writes the embedded template into a new or empty folder.
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/template.h"

static bool fail_at(const char *path, const char *cause) {
  fprintf(stderr, "%s: %s\n", path, cause);
  return false;
}

static bool has_entries(DIR *folder) {
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      return true;
  return false;
}

static bool check_is_unused(const char *path) {
  if (path[0] == '\0')
    return fail_at("reeve new", "the folder's name is empty");
  DIR *folder = opendir(path);
  if (!folder)
    return errno == ENOENT || fail_at(path, strerror(errno));
  bool is_used = has_entries(folder);
  closedir(folder);
  return !is_used || fail_at(path, "the folder is not empty, so nothing was written");
}

static bool make_parent_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
      return fail_at(path, strerror(errno));
    *slash = '/';
  }
  return true;
}

static bool write_new_file(const char *path, const reeve_source *source) {
  FILE *file = fopen(path, "wbx");
  if (!file)
    return fail_at(path, strerror(errno));
  bool is_written = fwrite(source->text, 1, source->size, file) == source->size;
  return (fclose(file) == 0 && is_written) || fail_at(path, strerror(errno));
}

// The editor's stubs go in a hidden folder, where the mod loader does not look.
static bool write_template_file(const char *folder, const reeve_source *source) {
  const char *subfolder = strstr(source->path, "/stubs/") ? "/.reeve" : "";
  char path[PATH_MAX];
  int size = snprintf(path, sizeof path, "%s%s%s", folder, subfolder, strrchr(source->path, '/'));
  if (size < 0 || (size_t)size >= sizeof path)
    return fail_at(folder, strerror(ENAMETOOLONG));
  return make_parent_folders(path) && write_new_file(path, source);
}

static void print_next_steps(const char *folder) {
  const char *quote = strchr(folder, ' ') ? "\"" : "";
  printf("Wrote a mod in %s. Try:\n", folder);
  printf("  reeve run %s%s%s --ticks 100\n", quote, folder, quote);
  printf("  reeve test %s%s%s\n", quote, folder, quote);
}

ExitCode command_new(const Options *options) {
  const char *folder = options->operands[0];
  if (!check_is_unused(folder))
    return EXIT_FAILED;
  for (size_t i = 0; i < template_file_count; i++)
    if (!write_template_file(folder, &template_files[i]))
      return EXIT_FAILED;
  print_next_steps(folder);
  return EXIT_FINE;
}
