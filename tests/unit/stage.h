// A world for one test, whose callbacks are C puppets that write down each call.
//
// It has the intents x, y and z, the events ping and pong, and the blocks ore and water. Once it
// has begun it has the selector "main", the kind "hero" that uses it, with the attributes hp, stall
// and afk, and one such actor at the origin.
#ifndef REEVE_TESTS_STAGE_H
#define REEVE_TESTS_STAGE_H

#include "actor/actors.h"
#include "core/script.h"
#include "core/text.h"
#include "fingerprint.h"
#include "ledger.h"
#include "testing.h"

enum { STAGE_TEXT = 4096 };

typedef struct Stage {
  Ledger ledger;
  reeve_world_def def; // Its `user` is the stage.
  reeve_world *world;
  Ruleset *ruleset;
  reeve_actor hero;
  void *extra; // The test's own, for its callbacks.
  TextWriter calls;
  char call_text[STAGE_TEXT], log[STAGE_TEXT], scratch[STAGE_TEXT];
} Stage;

typedef void Deed(Stage *s, Call *call);

// When called, a puppet takes an intent, queues one, starts an action and does its deed, each if
// set, and then answers.
typedef struct Puppet {
  Stage *stage;
  const char *name;
  const char *takes, *queues, *acts;
  uint64_t ticks;
  Deed *deed, *exit_deed;
  reeve_outcome outcome;
  const char *reason;
  bool holds, faults;
} Puppet;

int stage_set_up(void **state);
int stage_tear_down(void **state); // Fails the test if the world leaked.

#define TEST(name)                                                                                 \
  static void name##_on(Stage *s);                                                                 \
  static void name(void **state) {                                                                 \
    name##_on(*state);                                                                             \
  }                                                                                                \
  static void name##_on(__attribute__((unused)) Stage *s)

#define STAGED(name) cmocka_unit_test_setup_teardown(name, stage_set_up, stage_tear_down)

// Starts again with a new world, made from `s->def`.
void restage(Stage *s);

// ---- Declaring ---------------------------------------------------------------------------------

// Each declaration's place is its name, as in "a.lua:1".
Declaration head(Stage *s, const char *name);

// Splits at spaces.
NameList names(Stage *s, const char *words);

#define LIST_OF(s, type, ...)                                                                      \
  {                                                                                                \
    arena_copy(ruleset_arena((s)->ruleset), (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})), \
        COUNT_OF(((type[]){__VA_ARGS__}))                                                          \
  }
#define GUARDS(s, ...) LIST_OF(s, GuardDecl, __VA_ARGS__)
#define RULES(s, ...) LIST_OF(s, SameFrameDecl, __VA_ARGS__)
#define ATTRS(s, ...) LIST_OF(s, AttrDecl, __VA_ARGS__)

Puppet *new_puppet(Stage *s, const char *name);
Callback callback_of(Puppet *puppet);

// Fills in the callbacks.
Puppet *add_declared_behavior(Stage *s, BehaviorDecl decl, reeve_outcome outcome);
Puppet *add_behavior(Stage *s, const char *name, const char *needs, reeve_outcome outcome);
Puppet *add_interrupter(Stage *s, const char *name, const char *needs, reeve_outcome outcome);

// Takes its one intent, starts an action of its own name, and stays Running.
Puppet *add_worker(Stage *s, const char *name, const char *intent, uint64_t ticks);

Puppet *add_controller(Stage *s, const char *name, const char *when, uint64_t every);
Puppet *add_handler(Stage *s, const char *event, Deed *deed);
Puppet *add_every(Stage *s, uint64_t period, Deed *deed);
void add_intent(Stage *s, const char *name, uint64_t capacity, uint64_t lifetime);
void add_selector(Stage *s, const char *name, SelectorDecl decl);

// Declares "main" and "hero", and resolves.
reeve_status resolve_with(Stage *s, SelectorDecl selector);
void begin_with(Stage *s, SelectorDecl selector);
void begin(Stage *s, const char *slots);

// ---- Playing -----------------------------------------------------------------------------------

reeve_actor spawn_at(Stage *s, const char *kind, double x, double y, double z);

// Spawns bystanders until the next spawn would reuse a freed slot.
void use_up_fresh_slots(Stage *s);
void run_ticks(Stage *s, int count);

// These concern the hero.
void click(Stage *s, const char *intent);
void set_attr(Stage *s, const char *attr, double value);
const reeve_actor_info *hero_info(Stage *s);
const reeve_decision *last_decision(Stage *s);
bool is_pending(Stage *s, const char *intent);

// Deeds that many tests share.
Deed despawn_self, enter_another_map;

// ---- Checking ----------------------------------------------------------------------------------

// The calls since this was last asked, as in "a(idle) b() b.exit(finished)". In the brackets is
// `completed`, the exit reason, or an event's label.
const char *take_calls(Stage *s);

// Runs one tick, and gives its calls.
const char *tick_calls(Stage *s);

// The latest tick's events but `start` and `spawn`, as in "intent_dropped:x(expired) idle".
const char *event_list(Stage *s);

// The latest tick's first event of that name, which must be there.
const reeve_event *event_named(Stage *s, const char *name);

const char *formatted(Stage *s, reeve_format format);

#define assert_tick(s, calls) assert_string_equal(tick_calls(s), calls)
#define assert_events(s, events) assert_string_equal(event_list(s), events)

// The call fails with that status and with a message that holds `cause`, and changes nothing.
#define assert_refused(s, call, status, cause)                                                     \
  do {                                                                                             \
    uint64_t before = fingerprint((s)->world);                                                     \
    set_error(world_context((s)->world), "(no message)");                                          \
    assert_int_equal(call, status);                                                                \
    assert_contains(reeve_error((s)->world), cause);                                               \
    assert_int_equal(fingerprint((s)->world), before);                                             \
  } while (0)

#endif
