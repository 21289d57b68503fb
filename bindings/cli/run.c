// `reeve run`: ticks a world, and has each tick and the end reported.
#include <inttypes.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/decisions.h"
#include "cli/json_lines.h"
#include "cli/loading.h"
#include "cli/narration.h"
#include "cli/pacing.h"
#include "cli/profile.h"
#include "cli/reloading.h"
#include "cli/signals.h"
#include "cli/summary.h"

typedef struct Run {
  const Options *options;
  reeve_world *world;
  Console console;
  Narrator narrator;
  DecisionWatch decisions;
  Reloader reloader;
  RunTotals totals;
} Run;

// ---- What the world is lent
// ----------------------------------------------------------------------

static void print_for_script(Run *run, const char *text) {
  FILE *output = console_output(&run->console);
  if (run->options->json)
    json_line_write(output, json_from_print(run->world ? reeve_now(run->world) : 0, text));
  else
    fprintf(output, "%s\n", text);
  fflush(output);
}

static void log_to_console(void *user, reeve_log_level level, const char *text) {
  Run *run = user;
  if (level == REEVE_LOG_PRINT)
    print_for_script(run, text);
  else
    fprintf(console_diagnostics(&run->console), "%s\n", text);
}

static uint64_t read_clock(void *user) {
  (void)user;
  return monotonic_nanoseconds();
}

// ---- Ticking
// -------------------------------------------------------------------------------------

static void report_events(Run *run) {
  const reeve_event *event = NULL;
  for (size_t i = 0; (event = reeve_event_at(run->world, i)); i++) {
    if (strcmp(event->name, "action") == 0)
      run->totals.actions++;
    if (run->options->json)
      json_line_write(console_output(&run->console), json_from_event(reeve_now(run->world), event));
  }
  if (!run->options->json)
    narrator_tell_tick(&run->narrator);
}

// A script that ran into the memory cap has faulted, and that is logged like any other fault.
static bool run_tick(Run *run) {
  reeve_status status = reeve_tick(run->world);
  if (status != REEVE_OK && status != REEVE_MEMORY_CAP) {
    fprintf(console_diagnostics(&run->console), "reeve run: tick %" PRIu64 ": %s\n",
            reeve_now(run->world), reeve_error(run->world));
    return false;
  }
  run->totals.ticks++;
  reloader_report(&run->reloader);
  decisions_observe(&run->decisions);
  if (!run->options->quiet)
    report_events(run);
  console_end_tick(&run->console, run->totals.ticks);
  return true;
}

static bool should_go_on(const Run *run) {
  return run->totals.ticks < run->options->ticks && !signals_stop_requested() &&
         !signals_pipe_closed() && !ferror(stdout);
}

static double pace_of(const Options *options) {
  if (options->rate == 0 && options->ticks == UNTIL_INTERRUPTED)
    return reeve_world_defaults().tick_rate;
  return options->rate;
}

static bool run_ticks(Run *run) {
  Pacer pacer = pacer_start(pace_of(run->options));
  while (should_go_on(run)) {
    reloader_attend(&run->reloader);
    if (pacer_take_tick(&pacer) && !run_tick(run))
      return false;
  }
  return true;
}

// ---- The whole run
// -------------------------------------------------------------------------------

static void report_end(Run *run) {
  decisions_report(&run->decisions);
  if (run->options->profile)
    profile_report(&run->console, run->world);
  if (!run->options->quiet)
    summary_report(&run->console, run->world, &run->totals);
}

static ExitCode run_loaded_world(Run *run) {
  run->narrator = narrator_open(run->world, &run->console);
  run->decisions = decisions_open(run->world, &run->console);
  run->reloader = (Reloader){.world = run->world, .console = &run->console};
  signals_catch_stop();
  bool ran_to_the_end = run_ticks(run);
  report_end(run);
  decisions_close(&run->decisions);
  narrator_close(&run->narrator);
  if (!ran_to_the_end)
    return EXIT_FAILED;
  return reeve_fault_count(run->world) > 0 ? EXIT_FAULTED : EXIT_FINE;
}

ExitCode command_run(const Options *options) {
  Run run = {.options = options, .console = console_open(options)};
  reeve_world_def def = world_def_from(options);
  def.user = &run;
  def.log = log_to_console;
  def.clock = options->profile ? read_clock : NULL;
  signals_catch_reload();
  ExitCode code = open_world(&run.world, &def, options) ? run_loaded_world(&run) : EXIT_FAILED;
  console_close(&run.console);
  reeve_world_destroy(run.world);
  return code;
}
