// Actors on their way between maps.
//
// An actor leaves the world and enters the outbox in one commit. Its target takes it over and notes
// the arrival in one commit, and only then sends a receipt, which clears the outbox. So it may be
// sent any number of times, and JetStream may even lose it: it arrives once.
#ifndef REEVE_CLI_TRAFFIC_H
#define REEVE_CLI_TRAFFIC_H

#include "cli/dispatch.h"
#include "cli/mailer.h"

enum { LONGEST_MAP_NAME = 64 };

// To one map that has not confirmed all its travellers.
typedef struct Route {
  char map[LONGEST_MAP_NAME + 1];
  int64_t oldest;   // The lowest number in the outbox.
  int64_t last_fed; // The highest that the link has been given.
  uint64_t probe_at, patience;
  bool was_reported;
} Route;

// It needs its first four members set.
typedef struct Traffic {
  const Dispatcher *dispatcher;
  Mailer *mailer;
  const char *map;
  const char *origin; // This run's id.
  int64_t last_number;
  Route *routes;
  size_t route_count;
  bool routes_are_current;
} Traffic;

// Letters, digits, dashes and underscores, as subjects, keys and consumers all allow.
bool is_map_name(const char *name);

void traffic_open(Traffic *traffic);
void traffic_close(Traffic *traffic);

// The calls `send` and `outbox`.
bool traffic_apply(Traffic *traffic, const Call *call, json_t *results, Problem *problem);

// Sends the actors that scripts have asked to in the latest tick.
void traffic_note_tick(Traffic *traffic);

// A traveller, a receipt or a probe.
void traffic_receive(Traffic *traffic, const Letter *letter);

// Gives the link what it has room for. Only when all is committed.
void traffic_feed(Traffic *traffic);

#endif
