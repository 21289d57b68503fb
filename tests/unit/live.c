// The fixture for tests of reloading and containment.
#include "live.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int live_setup(void **state) {
  *state = calloc(1, sizeof(Live));
  return *state ? 0 : -1;
}

int live_teardown(void **state) {
  live_close(*state);
  free(*state);
  return 0;
}

static void keep_line(void *user, reeve_log_level level, const char *text) {
  (void)level;
  Live *live = user;
  size_t used = strlen(live->log);
  (void)snprintf(live->log + used, sizeof live->log - used, "%s\n", text);
}

reeve_world_def live_def(Live *live) {
  reeve_world_def def = reeve_world_defaults();
  def.user = live;
  def.log = keep_line;
  def.allocate = ledger_allocate;
  return def;
}

static reeve_status load_with(reeve_status (*load)(reeve_world *, const reeve_load_def *),
                              Live *live, const char *script) {
  char text[8192];
  int size = snprintf(text, sizeof text, "%s %s",
                      "local reeve = require('reeve') local world = reeve.world", script);
  assert_in_range(size, 0, sizeof text - 1);
  reeve_load_def def = reeve_load_defaults();
  def.sources = &(reeve_source){"mod", "main.lua", text, (size_t)size};
  def.source_count = 1;
  return load(live->world, &def);
}

static void expect_ok(const Live *live, reeve_status status) {
  if (status != REEVE_OK)
    fail_msg("%s: %s", reeve_status_text(status), reeve_error(live->world));
}

void live_open_with(Live *live, const reeve_world_def *def, const char *script) {
  live->log[0] = '\0';
  assert_int_equal(reeve_world_create(def, &live->world), REEVE_OK);
  expect_ok(live, load_with(reeve_load, live, script));
}

void live_open(Live *live, const char *script) {
  reeve_world_def def = live_def(live);
  live_open_with(live, &def, script);
}

reeve_status live_reload(Live *live, const char *script) {
  return load_with(reeve_reload, live, script);
}

void live_close(Live *live) {
  assert_int_equal(reeve_world_destroy(live->world), REEVE_OK);
  live->world = NULL;
  assert_ledger_balances(&live->ledger);
}

void live_advance(Live *live, int ticks) {
  for (; ticks > 0; ticks--)
    expect_ok(live, reeve_tick(live->world));
}

void live_swap(Live *live, const char *script) {
  expect_ok(live, live_reload(live, script));
  live_advance(live, 1);
  const reeve_reload_report *report = reeve_last_reload(live->world);
  if (report->stage != REEVE_RELOAD_DONE)
    fail_msg("the reload was refused: %s", report->error);
}

void live_expect_refusal_at_swap(Live *live, const char *script, const char *cause) {
  expect_ok(live, live_reload(live, script));
  uint64_t generation = reeve_last_reload(live->world)->generation;
  live_advance(live, 1);
  const reeve_reload_report *report = reeve_last_reload(live->world);
  assert_int_equal(report->stage, REEVE_RELOAD_REFUSED);
  assert_int_equal(report->generation, generation);
  assert_contains(report->error, cause);
  assert_contains(live->log, cause);
}

reeve_actor live_spawn(Live *live, const char *kind) {
  reeve_spawn_def def = reeve_spawn_defaults();
  def.kind = kind;
  reeve_actor actor;
  expect_ok(live, reeve_spawn(live->world, &def, &actor));
  return actor;
}

double live_attr(Live *live, reeve_actor actor, const char *attr) {
  double value = 0;
  expect_ok(live, reeve_get_attr(live->world, actor, attr, &value));
  return value;
}

size_t live_count_logged(const Live *live, const char *text) {
  size_t count = 0;
  for (const char *at = live->log; (at = strstr(at, text)); at++)
    count++;
  return count;
}

reeve_village_info live_village(const Live *live) {
  const reeve_village_info *info;
  assert_ok(reeve_describe_village(live->world, reeve_village_at(live->world, 0), &info));
  return *info;
}

const reeve_event *live_event(const Live *live, const char *name) {
  const reeve_event *event;
  for (size_t i = 0; (event = reeve_event_at(live->world, i)); i++)
    if (strcmp(event->name, name) == 0)
      break;
  return event;
}
