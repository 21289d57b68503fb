// The host's calls for loading, reloading and watching scripts.
#include "lua/mods/loader.h"
#include "lua/mods/origin.h"

typedef ARRAY(const char *) FileNames;

static reeve_status change_origin(LuaHost *host, const reeve_load_def *def) {
  Origin *origin;
  TRY(origin_create(host->context, def, &origin));
  origin_free(host->origin);
  host->origin = origin;
  return REEVE_OK;
}

// The watch looks first, so that an edit made during the reading is noticed afterwards.
static reeve_status read_sources(Origin *origin, Sources *sources) {
  watch_note_reading(&origin->watch, &origin->def);
  TRY(gather_sources(sources, &origin->def, false));
  return watch_confirm_reading(&origin->watch, &origin->def);
}

reeve_status reeve_load(reeve_world *world, const reeve_load_def *def) {
  TRY(world_check_at_rest(world, "reeve_load"));
  Context *context = world_context(world);
  if (world_generation(world) > 0)
    return FAIL(context, REEVE_BUSY, "the world has its scripts already: call reeve_reload");
  LuaHost *host;
  TRY(host_for(world, &host));
  TRY(change_origin(host, def));
  Sources sources = {.arena.context = context};
  reeve_status status = read_sources(host->origin, &sources);
  if (status == REEVE_OK)
    status = load_sources(host, &sources, NULL);
  sources_free(&sources);
  return status;
}

static reeve_status find_loaded_host(reeve_world *world, const char *call, LuaHost **host) {
  TRY(world_check_at_rest(world, call));
  *host = world_script_host(world)->self;
  if (!*host || !(*host)->program || !(*host)->origin)
    return FAIL(world_context(world), REEVE_BUSY, "%s needs scripts: call reeve_load first", call);
  return REEVE_OK;
}

// Both lists are sorted by file.
static reeve_status list_changes(Context *context, const Program *before, const Program *after,
                                 FileNames *changed) {
  const Fingerprint *was = before->files.items;
  const Fingerprint *is = after->files.items;
  size_t i = 0;
  size_t j = 0;
  while (i < before->files.count || j < after->files.count) {
    int order = COMPARE(j < after->files.count, i < before->files.count);
    if (order == 0)
      order = compare_fingerprints(&was[i], &is[j]);
    if (order != 0 || was[i].hash != is[j].hash)
      TRY(ARRAY_PUSH(context, changed, order < 0 ? was[i].file : is[j].file));
    i += order <= 0;
    j += order >= 0;
  }
  return REEVE_OK;
}

reeve_status reeve_reload(reeve_world *world, const reeve_load_def *def) {
  LuaHost *host;
  TRY(find_loaded_host(world, "reeve_reload", &host));
  if (def)
    TRY(change_origin(host, def));
  Sources sources = {.arena.context = host->context};
  Program *program = NULL;
  reeve_status status = read_sources(host->origin, &sources);
  if (status == REEVE_OK)
    status = build_program(host, &sources, NULL, &program);
  sources_free(&sources);

  FileNames changed = {0};
  if (program && program->files.items &&
      list_changes(host->context, host->program, program, &changed) != REEVE_OK)
    status = REEVE_NO_MEMORY;
  status = world_submit_reload(world, status, program ? program->ruleset : NULL,
                               (NameList){changed.items, changed.count});
  ARRAY_FREE(host->context, &changed);
  return status;
}

reeve_status reeve_watch(reeve_world *world, bool *changed) {
  LuaHost *host;
  TRY(find_loaded_host(world, "reeve_watch", &host));
  if (!changed)
    return FAIL(host->context, REEVE_INVALID, "reeve_watch has nowhere to put its result");
  return watch_poll(&host->origin->watch, &host->origin->def, changed);
}

const reeve_source *reeve_source_at(const reeve_world *world, size_t index) {
  const Program *program = world ? world_newest_code(world) : NULL;
  return program && index < program->sources.count ? &program->sources.items[index] : NULL;
}
