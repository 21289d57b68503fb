// Every change to the world goes through dispatch_call(), so a replay needs no NATS.
#include "cli/traffic.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/call_fields.h"
#include "cli/outbox.h"
#include "cli/pacing.h"
#include "common/allocation.h"
#include "common/json_values.h"

#define LEAST_PATIENCE (2 * NANOSECONDS_PER_SECOND)
#define MOST_PATIENCE (16 * NANOSECONDS_PER_SECOND)

enum { LARGEST_TRAVELLER = 480 << 10 }; // In hexadecimal it still fits a message.

static Store *store_of(const Traffic *traffic) {
  return traffic->dispatcher->keeper->store;
}

static reeve_world *world_of(const Traffic *traffic) {
  return traffic->dispatcher->host->world;
}

static FILE *diagnostics_of(const Traffic *traffic) {
  return console_diagnostics(traffic->dispatcher->keeper->console);
}

bool is_map_name(const char *name) {
  size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
  return length > 0 && length <= LONGEST_MAP_NAME && name[length] == '\0';
}

// Releases `fields`. Returns the results as a new reference, or null.
static json_t *make_call(Traffic *traffic, json_t *fields, Problem *problem) {
  json_t *results = json_object();
  if (!dispatch_fields(traffic->dispatcher, fields, results, problem)) {
    json_decref(results);
    results = NULL;
  }
  json_decref(fields);
  return results;
}

static json_t *take_over(Traffic *traffic, json_t *bytes, json_t *place, Problem *problem) {
  json_t *fields = json_pack("{ss sO sO}", "call", "take_over", "bytes", bytes, "position", place);
  return make_call(traffic, fields, problem);
}

// ---- Leaving -----------------------------------------------------------------------------------

// Releases `traveller`.
static void post(Traffic *traffic, const char *map, json_t *traveller) {
  int64_t number = ++traffic->last_number;
  json_object_update_new(traveller, json_pack("{ss ss sI}", "from", traffic->map, "origin",
                                              traffic->origin, "number", (json_int_t)number));
  char *body = json_dumps(traveller, JSON_COMPACT);
  outbox_add(store_of(traffic), number, traffic->origin, map, body);
  traffic->routes_are_current = false;
  free(body);
  json_decref(traveller);
}

static json_t *place_or(json_t *fields, json_t *present) {
  json_t *place = json_object();
  for (const char *axis = "x\0y\0z\0"; *axis; axis += 2) {
    json_t *given = json_object_get(fields, axis);
    json_object_set(place, axis, given ? given : json_object_get(present, axis));
  }
  return place;
}

// It has left by the time that its size is known, so it comes back as any traveller would.
static bool refuse_as_too_large(Traffic *traffic, json_t *bytes, json_t *home, Problem *problem) {
  json_t *back = take_over(traffic, bytes, home, problem);
  if (back)
    problem_set(problem, REEVE_LIMIT,
                "the actor is larger than 480 KiB, so it stays, and is now #%" PRIu64,
                call_whole(back, "actor"));
  else
    post(traffic, traffic->map,
         json_pack("{sO sO ss}", "bytes", bytes, "place", home, "refusal", "it is too large"));
  json_decref(back);
  return false;
}

static bool send_away(Traffic *traffic, json_t *fields, Problem *problem) {
  const char *map = json_string_value(json_object_get(fields, "map"));
  if (!is_map_name(map))
    return problem_set(problem, REEVE_INVALID,
                       "\"%.80s\" is no map's name: those have 1 to 64 letters, digits, - and _",
                       map);
  json_t *present =
      make_call(traffic,
                json_pack("{ss sO* sO*}", "call", "get", "actor", json_object_get(fields, "actor"),
                          "host_id", json_object_get(fields, "host_id")),
                problem);
  json_t *actor = json_object_get(present, "actor");
  json_t *left =
      actor ? make_call(traffic, json_pack("{ss sO}", "call", "hand_over", "actor", actor), problem)
            : NULL;
  json_t *bytes = json_object_get(left, "bytes");
  json_t *home = place_or(NULL, present);
  bool is_sent = bytes && (json_string_length(bytes) / 2 <= LARGEST_TRAVELLER ||
                           refuse_as_too_large(traffic, bytes, home, problem));
  if (is_sent)
    post(traffic, map,
         json_pack("{sO so sO}", "bytes", bytes, "place", place_or(fields, present), "home", home));
  json_decref(home);
  json_decref(left);
  json_decref(present);
  return is_sent;
}

bool traffic_apply(Traffic *traffic, const Call *call, json_t *results, Problem *problem) {
  if (strcmp(call->type->name, "send") == 0)
    return send_away(traffic, call->fields, problem);
  json_t *maps = outbox_list_maps(store_of(traffic));
  json_t *waiting = json_object();
  for (size_t i = 0; i < json_array_size(maps); i++) {
    const json_t *row = json_array_get(maps, i);
    json_object_set(waiting, json_string_value(json_array_get(row, 0)), json_array_get(row, 1));
  }
  json_decref(maps);
  json_object_set_new(results, "waiting", waiting);
  return true;
}

static void report_unsent(Traffic *traffic, json_t *actor, const char *map, const char *reason) {
  fprintf(diagnostics_of(traffic),
          "reeve run: actor #%" PRId64 " did not get to map \"%.80s\": %s\n",
          (int64_t)json_integer_value(actor), map, reason);
  mailer_add_output(traffic->mailer,
                    json_pack("{ss so sO so so}", "type", "unsent", "tick",
                              json_from_count(reeve_now(world_of(traffic))), "actor", actor, "map",
                              json_from_text(map), "reason", json_from_text(reason)));
}

// An actor that is gone has been despawned, or sent by an earlier request.
void traffic_note_tick(Traffic *traffic) {
  const reeve_event *event = NULL;
  for (size_t i = 0; (event = reeve_event_at(world_of(traffic), i)); i++) {
    const reeve_record *record = &event->record;
    if (strcmp(event->name, "send_requested") != 0 ||
        !reeve_is_valid(world_of(traffic), record->actor))
      continue;
    json_t *fields = json_pack(
        "{so so sf sf sf}", "actor", json_from_count(reeve_actor_number(record->actor)), "map",
        json_from_text(record->label), "x", record->x, "y", record->y, "z", record->z);
    Problem problem;
    if (!send_away(traffic, fields, &problem))
      report_unsent(traffic, json_object_get(fields, "actor"),
                    json_string_value(json_object_get(fields, "map")), problem.text);
    json_decref(fields);
  }
}

// ---- Arriving ----------------------------------------------------------------------------------

typedef struct Traveller {
  const char *from, *origin;
  const char *refusal; // Why it comes back; null on the way there.
  json_int_t number, oldest;
  json_t *bytes, *place, *home;
} Traveller;

static bool read_traveller(json_t *message, Traveller *traveller) {
  *traveller = (Traveller){0};
  return json_unpack(message, "{ss ss sI sI so so s?o s?s}", "from", &traveller->from, "origin",
                     &traveller->origin, "number", &traveller->number, "oldest", &traveller->oldest,
                     "bytes", &traveller->bytes, "place", &traveller->place, "home",
                     &traveller->home, "refusal", &traveller->refusal) == 0 &&
         is_map_name(traveller->from) && is_map_name(traveller->origin) &&
         (traveller->home || traveller->refusal) && traveller->oldest <= traveller->number;
}

// One that neither map takes stays in the outbox of the one that it could not enter, and tries on.
static bool admit(Traffic *traffic, const Traveller *traveller) {
  Problem problem;
  json_t *taken = take_over(traffic, traveller->bytes, traveller->place, &problem);
  if (taken && traveller->refusal)
    report_unsent(traffic, json_object_get(taken, "actor"), traveller->from, traveller->refusal);
  else if (!taken)
    fprintf(diagnostics_of(traffic), "reeve run: an actor from map \"%s\" %s: %s\n",
            traveller->from, traveller->refusal ? "cannot come back yet" : "is sent back",
            problem.text);
  if (!taken && !traveller->refusal)
    post(traffic, traveller->from,
         json_pack("{sO sO so}", "bytes", traveller->bytes, "place", traveller->home, "refusal",
                   json_from_text(problem.text)));
  bool is_settled = taken || !traveller->refusal;
  json_decref(taken);
  if (is_settled)
    arrivals_add(store_of(traffic), traveller->origin, traveller->number, traveller->oldest);
  return is_settled;
}

static void receive_traveller(Traffic *traffic, json_t *message, const char *acknowledgement) {
  Traveller traveller;
  if (!read_traveller(message, &traveller))
    fputs("reeve run: a message among the travellers is none, and is dropped\n",
          diagnostics_of(traffic));
  else if (arrivals_have(store_of(traffic), traveller.origin, traveller.number) ||
           admit(traffic, &traveller))
    mailer_hold_json(traffic->mailer, LETTER_RECEIPT, traveller.from,
                     json_pack("{ss sI}", "origin", traveller.origin, "number", traveller.number));
  if (acknowledgement[0])
    mailer_hold(traffic->mailer, LETTER_REPLY, acknowledgement, "+ACK", strlen("+ACK"));
}

// ---- Sending until it is confirmed -------------------------------------------------------------

static Route *find_route(const Traffic *traffic, const char *map) {
  for (size_t i = 0; i < traffic->route_count; i++)
    if (strcmp(traffic->routes[i].map, map) == 0)
      return &traffic->routes[i];
  return NULL;
}

void traffic_receive(Traffic *traffic, const Letter *letter) {
  json_t *message = json_loadb(letter->bytes, letter->size, 0, NULL);
  Route *route = letter->type == LETTER_PROBE ? find_route(traffic, letter->address) : NULL;
  const char *origin = NULL;
  json_int_t number = 0;
  if (letter->type == LETTER_TRAVELLER) {
    receive_traveller(traffic, message, letter->address);
  } else if (route) {
    route->last_fed = 0; // With none queued, a traveller or its receipt was lost.
  } else if (json_unpack(message, "{ss sI}", "origin", &origin, "number", &number) == 0) {
    outbox_remove(store_of(traffic), number, origin);
    traffic->routes_are_current = false;
  }
  json_decref(message);
}

static void update_routes(Traffic *traffic) {
  json_t *maps = outbox_list_maps(store_of(traffic));
  size_t count = json_array_size(maps);
  Route *routes = allocate_or_exit(count * sizeof *routes);
  for (size_t i = 0; i < count; i++) {
    const json_t *row = json_array_get(maps, i);
    Route *route = &routes[i];
    snprintf(route->map, sizeof route->map, "%s", json_string_value(json_array_get(row, 0)));
    const Route *before = find_route(traffic, route->map);
    if (before)
      *route = *before;
    if (route->oldest != json_integer_value(json_array_get(row, 2))) {
      route->oldest = json_integer_value(json_array_get(row, 2));
      route->patience = LEAST_PATIENCE;
      route->probe_at = monotonic_nanoseconds() + route->patience;
    }
  }
  json_decref(maps);
  free(traffic->routes);
  traffic->routes = routes;
  traffic->route_count = count;
  traffic->routes_are_current = true;
}

static void probe_if_stuck(Traffic *traffic, Route *route) {
  if (monotonic_nanoseconds() < route->probe_at)
    return;
  link_send(traffic->mailer->link, letter_create(LETTER_PROBE, route->map, NULL, 0));
  if (route->patience == MOST_PATIENCE && !route->was_reported) {
    fprintf(diagnostics_of(traffic), "reeve run: actors are waiting for map \"%s\" to take them\n",
            route->map);
    route->was_reported = true;
  }
  route->patience = route->patience < MOST_PATIENCE ? 2 * route->patience : MOST_PATIENCE;
  route->probe_at = monotonic_nanoseconds() + route->patience;
}

static bool feed_one(Traffic *traffic, Route *route) {
  json_t *traveller = outbox_next(store_of(traffic), route->map, &route->last_fed);
  if (!traveller)
    return false;
  json_object_set_new(traveller, "oldest", json_integer(route->oldest));
  char *text = json_dumps(traveller, JSON_COMPACT);
  link_send(traffic->mailer->link, letter_create(LETTER_TRAVELLER, route->map, text, strlen(text)));
  free(text);
  json_decref(traveller);
  return true;
}

void traffic_feed(Traffic *traffic) {
  if (!traffic->routes_are_current)
    update_routes(traffic);
  for (bool has_fed = true; has_fed && link_has_room_for_travellers(traffic->mailer->link);) {
    has_fed = false;
    for (size_t i = 0; i < traffic->route_count; i++)
      has_fed |= feed_one(traffic, &traffic->routes[i]);
  }
  for (size_t i = 0; i < traffic->route_count; i++)
    probe_if_stuck(traffic, &traffic->routes[i]);
}

void traffic_open(Traffic *traffic) {
  traffic->last_number = outbox_highest_number(store_of(traffic));
}

void traffic_close(Traffic *traffic) {
  free(traffic->routes);
}
