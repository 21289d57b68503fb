// Every call into a script goes through here, to be counted, timed and, if it faults, reported.
#ifndef REEVE_BASE_SUPERVISOR_H
#define REEVE_BASE_SUPERVISOR_H

#include "base/map.h"
#include "core/array.h"
#include "core/callback.h"

// What is known of one callback. It goes by its title, and so outlasts a ruleset.
typedef struct Account {
  reeve_callback_stats stats;
  Symbol title; // As in `behavior "fish"`.
} Account;

// A callback that a ruleset has registered. With a null `account` there is none.
typedef struct Hook {
  Callback callback;
  Role role;
  Account *account;
  Symbol state_owner;
} Hook;

typedef struct Supervisor {
  Context *context;
  Symbols *symbols;
  Arena arena;
  ARRAY(Account *) accounts_by_title;
  uint64_t fault_count;
  unsigned depth;
  char fault_summary[MAX_REASON + 1];
} Supervisor;

void supervisor_init(Supervisor *supervisor, Symbols *symbols);
void supervisor_free(Supervisor *supervisor);

// Fills in `hook->account`. `ordinal` tells apart callbacks of one role and name, counting from 1.
reeve_status supervisor_register(Supervisor *supervisor, Hook *hook, const char *name,
                                 unsigned ordinal);

// False if the call faulted; `call->text` then says why, in a few words. `kind` is the actor's.
bool supervisor_call(Supervisor *supervisor, const Hook *hook, Call *call, const char *kind);

#endif
