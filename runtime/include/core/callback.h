// How the core calls a script, whatever its language: a function pointer and a context.
#ifndef REEVE_CORE_CALLBACK_H
#define REEVE_CORE_CALLBACK_H

#include "core/symbol.h"

typedef enum Role {
  ROLE_BEHAVIOR,   // Gets actor and argument (`completed`); gives outcome, and perhaps text.
  ROLE_EXIT,       // Gets actor and argument (the reason).
  ROLE_GUARD,      // Gets actor; gives holds.
  ROLE_CONTROLLER, // Gets actor and argument (`completed`).
  ROLE_HANDLER,    // Gets event.
  ROLE_EVERY,      // Gets nothing.
  ROLE_QUERY,      // Gets actor and record; keeps its answer on its own side.
  ROLE_MIGRATION,  // Gets actor, or none when it is the world's turn.
} Role;

enum { MAX_REASON = 255 };

typedef struct Call {
  Role role;
  // Whose table actor:state() gives: one for each behaviour and controller. Null for the others.
  Symbol state_owner;
  reeve_actor actor;
  Symbol argument; // May be null.
  const reeve_event *event;
  const reeve_record *record;

  bool is_setup; // `start` or a migration, which get the larger budget.

  reeve_outcome outcome;
  bool holds;
  bool ran_away; // The fault was to run out of budget or of memory.
  // A reason of at most MAX_REASON bytes or, for a fault, its message. Borrowed until the next
  // call.
  const char *text;
} Call;

// Returns false for a fault. It must return: no error may unwind through the core.
typedef bool CallbackFn(void *user, Call *call);

// With a null `run` there is no callback.
typedef struct Callback {
  CallbackFn *run;
  void *user;
  const char *where; // "file:line"
} Callback;

#endif
