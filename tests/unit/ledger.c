// Keeps each block's true size in front of it.
#include "ledger.h"

#include "testing.h"

typedef union Header {
  size_t size;
  max_align_t alignment;
} Header;

static bool refuses(Ledger *ledger) {
  ledger->requests++;
  bool refused = ledger->requests == ledger->fail_at || (ledger->refusals && ledger->keeps_failing);
  ledger->refusals += refused;
  return refused;
}

void *ledger_allocate(void *user, void *block, size_t old_size, size_t new_size) {
  Ledger *ledger = user;
  Header *header = block ? (Header *)block - 1 : NULL;
  size_t true_size = header ? header->size : 0;
  ledger->wrong_sizes += old_size != true_size;
  if (new_size > true_size && refuses(ledger))
    return NULL;
  ledger->live_bytes += new_size - true_size;
  if (new_size == 0) {
    free(header);
    return NULL;
  }
  Header *resized = realloc(header, sizeof *header + new_size);
  if (!resized)
    abort();
  resized->size = new_size;
  return resized + 1;
}

void ledger_fail_in(Ledger *ledger, size_t nth) {
  ledger->fail_at = ledger->requests + nth;
}

bool ledger_stop_failing(Ledger *ledger) {
  bool has_failed = ledger->fail_at && ledger->requests >= ledger->fail_at;
  ledger->fail_at = 0;
  ledger->keeps_failing = false;
  return has_failed;
}

void assert_ledger_balances(const Ledger *ledger) {
  assert_int_equal(ledger->live_bytes, 0);
  assert_int_equal(ledger->wrong_sizes, 0);
}
