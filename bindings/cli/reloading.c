// Decides when to reload, and says what came of it.
#include "cli/reloading.h"

#include "cli/pacing.h"
#include "cli/signals.h"
#include "common/json_lines.h"

#define LOOK_PERIOD (NANOSECONDS_PER_SECOND / 10)

void reloader_report(Reloader *reloader) {
  if (!reloader->console->options->json)
    return;
  const reeve_reload_report *report = reeve_last_reload(reloader->world);
  if (!report || report->stage == REEVE_RELOAD_WAITING ||
      report->attempt == reloader->reported_attempt)
    return;
  reloader->reported_attempt = report->attempt;
  FILE *stream = console_reports(reloader->console);
  json_line_write(stream, json_from_reload(report));
  fflush(stream);
}

bool reloader_reload(Reloader *reloader, Problem *problem) {
  bool has_loaded = succeeded(reloader->world, reeve_reload(reloader->world, NULL), problem);
  if (has_loaded)
    keeper_note_reload(reloader->keeper);
  reloader_report(reloader);
  return has_loaded;
}

static void reload(Reloader *reloader) {
  Problem problem;
  if (!reloader_reload(reloader, &problem))
    fprintf(console_diagnostics(reloader->console),
            "%s\nreeve run: the reload failed, and the old code runs on\n", problem.text);
}

static bool mods_have_changed(Reloader *reloader) {
  if (!reloader->console->options->watch || monotonic_nanoseconds() < reloader->next_look_at)
    return false;
  bool changed = false;
  if (reeve_watch(reloader->world, &changed) != REEVE_OK)
    fprintf(console_diagnostics(reloader->console), "reeve run: cannot watch the mods: %s\n",
            reeve_error(reloader->world));
  reloader->next_look_at = monotonic_nanoseconds() + LOOK_PERIOD;
  return changed;
}

void reloader_attend(Reloader *reloader) {
  if (signals_take_reload_request() || mods_have_changed(reloader))
    reload(reloader);
}
