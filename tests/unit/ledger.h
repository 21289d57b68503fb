// An allocator that keeps count, checks each `old_size`, and fails on request.
#ifndef REEVE_TESTS_LEDGER_H
#define REEVE_TESTS_LEDGER_H

#include "reeve.h"

// A zeroed ledger never fails.
typedef struct Ledger {
  size_t live_bytes;
  size_t wrong_sizes;
  size_t requests; // For more memory. Shrinking never fails.
  size_t refusals;
  size_t fail_at; // The request to refuse, counting from 1.
  bool keeps_failing;
} Ledger;

// `user` is a Ledger, or a struct that begins with one.
reeve_allocate_fn ledger_allocate;

// Has the request that is `nth` from now refused, counting from 1.
void ledger_fail_in(Ledger *ledger, size_t nth);

// Withdraws a failure that has not come. Returns whether it had.
bool ledger_stop_failing(Ledger *ledger);

void assert_ledger_balances(const Ledger *ledger);

#endif
