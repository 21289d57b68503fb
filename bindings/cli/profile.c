// Shows the calls and the time of each script callback that ran, the costliest first.
#include "cli/profile.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/json_lines.h"
#include "cli/ranking.h"

static void show_row(FILE *stream, const reeve_callback_stats *stats) {
  double microseconds = (double)stats->nanoseconds / 1000;
  fprintf(stream, "%10.3f %9.2f %10" PRIu64 " %7" PRIu64 "  %-10s %-16s %s\n", microseconds / 1000,
          microseconds / (double)stats->calls, stats->calls, stats->faults, stats->role,
          stats->name, stats->where);
}

static void show_table(FILE *stream, const reeve_world *world) {
  fprintf(stream, "\nProfile\n%10s %9s %10s %7s  %-10s %-16s %s\n", "total ms", "us a call",
          "calls", "faults", "role", "name", "where");
  Ranking ranking = rank_callbacks(world, BY_TIME);
  for (size_t i = 0; i < ranking.count; i++)
    show_row(stream, ranking.items[i].stats);
  free(ranking.items);
}

void profile_report(Console *console, const reeve_world *world) {
  FILE *stream = console_reports(console);
  if (console->options->json)
    json_line_write(stream, json_pack("{ss so}", "type", "profile", "callbacks",
                                      json_from_ranking(world, BY_TIME)));
  else
    show_table(stream, world);
}
