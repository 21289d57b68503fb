// A ring of worlds, each on its own thread. A traveller who reaches the border is handed to the
// next world. The threads share only their mailboxes, so no call into Reeve needs a lock.
#include <pthread.h>
#include <reeve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ZONES = 4, NATIVES = 8, TRAVELLERS = ZONES * NATIVES, CROSSINGS = 6, MOST_TICKS = 100000 };

// `memory` and attributes travel with an actor. Intents do not, so each world gives its own.
static const char mod[] = "local reeve = require('reeve')\n"
                          "reeve.kind({ name = 'traveller', extends = 'player',\n"
                          "             attrs = { crossings = 0 } })\n"
                          "reeve.on('spawn', function(e)\n"
                          "  local memory = e.actor.memory\n"
                          "  memory.maps = (memory.maps or 0) + 1\n"
                          "  e.actor.crossings = memory.maps - 1\n"
                          "  e.actor:intend('move', { x = math.random(2, 9), z = 0 })\n"
                          "end)\n";

typedef struct Parcel {
  struct Parcel *next;
  size_t size;
  char bytes[];
} Parcel;

typedef struct Mailbox {
  pthread_mutex_t lock;
  pthread_cond_t has_mail;
  Parcel *parcels;
} Mailbox;

typedef struct Zone {
  size_t index;
  pthread_t thread;
  Mailbox inbox;
  Mailbox *next_inbox;
  reeve_world *world;
  size_t walking, sent, settled;
} Zone;

static void require(bool holds, const char *complaint) {
  if (holds)
    return;
  fprintf(stderr, "%s\n", complaint);
  _Exit(EXIT_FAILURE); // Unlike exit(), it is safe while other threads run.
}

static void check(const Zone *zone, reeve_status status) {
  if (status != REEVE_OK)
    require(false, zone->world ? reeve_error(zone->world) : reeve_status_text(status));
}

// ---- Mailboxes ---------------------------------------------------------------------------------

// The bytes are only borrowed from their world, so they go as a copy.
static void post(Mailbox *mailbox, const void *bytes, size_t size) {
  Parcel *parcel = malloc(sizeof *parcel + size);
  require(parcel, "out of memory");
  parcel->size = size;
  memcpy(parcel->bytes, bytes, size);
  pthread_mutex_lock(&mailbox->lock);
  parcel->next = mailbox->parcels;
  mailbox->parcels = parcel;
  pthread_cond_signal(&mailbox->has_mail);
  pthread_mutex_unlock(&mailbox->lock);
}

static Parcel *collect(Mailbox *mailbox, bool waits) {
  pthread_mutex_lock(&mailbox->lock);
  while (waits && !mailbox->parcels)
    pthread_cond_wait(&mailbox->has_mail, &mailbox->lock);
  Parcel *parcels = mailbox->parcels;
  mailbox->parcels = NULL;
  pthread_mutex_unlock(&mailbox->lock);
  return parcels;
}

// ---- One zone's thread -------------------------------------------------------------------------

static void open_zone(Zone *zone) {
  reeve_world_def def = reeve_world_defaults();
  def.seed = zone->index + 1;
  check(zone, reeve_world_create(&def, &zone->world));

  reeve_load_def scripts = reeve_load_defaults();
  scripts.sources = &(reeve_source){"travel", "travel.lua", mod, sizeof mod - 1};
  scripts.source_count = 1;
  check(zone, reeve_load(zone->world, &scripts));

  reeve_spawn_def spawn = reeve_spawn_defaults();
  spawn.kind = "traveller";
  for (; zone->walking < NATIVES; zone->walking++) {
    spawn.host_id = zone->index * NATIVES + zone->walking + 1; // Unique over all worlds.
    check(zone, reeve_spawn(zone->world, &spawn, NULL));
  }
}

// A real server would tick on by its clock. This one sleeps while nobody walks.
static void take_in_arrivals(Zone *zone) {
  for (Parcel *parcel = collect(&zone->inbox, zone->walking == 0), *next; parcel; parcel = next) {
    check(zone, reeve_take_over(zone->world, parcel->bytes, parcel->size, 0, 0, 0, NULL));
    zone->walking++;
    next = parcel->next;
    free(parcel);
  }
}

static void meet_at_border(Zone *zone, reeve_actor traveller) {
  double crossings;
  check(zone, reeve_get_attr(zone->world, traveller, "crossings", &crossings));
  zone->walking--;
  if (crossings == CROSSINGS) {
    zone->settled++;
    return;
  }
  const void *bytes;
  size_t size;
  check(zone, reeve_hand_over(zone->world, traveller, &bytes, &size));
  post(zone->next_inbox, bytes, size);
  zone->sent++;
}

static void *run_zone(void *argument) {
  Zone *zone = argument;
  open_zone(zone);
  while (zone->settled < NATIVES || zone->sent < (size_t)NATIVES * CROSSINGS) {
    take_in_arrivals(zone);
    check(zone, reeve_tick(zone->world));
    require(reeve_fault_count(zone->world) == 0, "a script has faulted");
    require(reeve_now(zone->world) < MOST_TICKS, "a traveller never reached the border");
    const reeve_event *event;
    for (size_t i = 0; (event = reeve_event_at(zone->world, i)); i++)
      if (strcmp(event->name, "arrived") == 0)
        meet_at_border(zone, event->record.actor);
  }
  return NULL;
}

// ---- The main thread, to which the worlds pass once their own have ended -----------------------

static void take_census(const Zone *zones) {
  for (uint64_t id = 1; id <= TRAVELLERS; id++) {
    size_t home = ((id - 1) / NATIVES + CROSSINGS) % ZONES;
    for (size_t i = 0; i < ZONES; i++)
      require((reeve_find_by_host_id(zones[i].world, id).id != 0) == (i == home),
              "a traveller is lost, astray or in two worlds");
  }
  for (size_t i = 0; i < ZONES; i++)
    printf("world %zu handed %zu travellers on, and %zu stayed\n", i, zones[i].sent,
           reeve_actor_count(zones[i].world));
}

int main(void) {
  Zone zones[ZONES];
  for (size_t i = 0; i < ZONES; i++) {
    zones[i] = (Zone){.index = i, .next_inbox = &zones[(i + 1) % ZONES].inbox};
    pthread_mutex_init(&zones[i].inbox.lock, NULL);
    pthread_cond_init(&zones[i].inbox.has_mail, NULL);
  }
  for (size_t i = 0; i < ZONES; i++)
    require(pthread_create(&zones[i].thread, NULL, run_zone, &zones[i]) == 0, "no thread");
  for (size_t i = 0; i < ZONES; i++)
    pthread_join(zones[i].thread, NULL);
  take_census(zones);
  for (size_t i = 0; i < ZONES; i++) {
    reeve_world_destroy(zones[i].world);
    pthread_cond_destroy(&zones[i].inbox.has_mail);
    pthread_mutex_destroy(&zones[i].inbox.lock);
  }
  return EXIT_SUCCESS;
}
