// Sets each trial up, and judges its end.
#include "sweep.h"

#include "testing.h"

bool was_refused(Trial *trial, reeve_status status, uint64_t before) {
  if (status == REEVE_OK)
    return false;
  if (status != REEVE_NO_MEMORY || trial->ledger.refusals == 0)
    fail_now("with allocation %zu failing: %s: %s\n", trial->ledger.fail_at,
             reeve_status_text(status), reeve_error(trial->world));
  assert_contains(reeve_error(trial->world), "out of memory");
  assert_int_equal(fingerprint(trial->world), before);
  return true;
}

void tick_regardless(Trial *trial) {
  uint64_t now = reeve_now(trial->world);
  uint64_t faults = reeve_fault_count(trial->world);
  reeve_status status = reeve_tick(trial->world);
  assert_int_equal(reeve_now(trial->world), now + 1);
  if (status != REEVE_OK) {
    assert_int_equal(status, REEVE_NO_MEMORY);
    assert_contains(reeve_error(trial->world), "out of memory");
  }
  if (status != REEVE_OK || reeve_fault_count(trial->world) > faults) {
    assert_true(trial->ledger.refusals > 0);
    trial->has_diverged = true;
  }
}

typedef struct Plan {
  Scenario *load; // May be null.
  bool is_load_spared;
  Scenario *play;
} Plan;

// The ledger neither counts nor fails the part's allocations.
static void run_unswept(Trial *trial, Scenario *part) {
  Ledger before = trial->ledger;
  trial->ledger.fail_at = 0;
  assert_true(part(trial));
  trial->ledger.fail_at = before.fail_at;
  trial->ledger.requests = before.requests;
}

static bool follow(Trial *trial, const Plan *plan) {
  if (plan->is_load_spared)
    run_unswept(trial, plan->load);
  else if (plan->load && !plan->load(trial))
    return false;
  return plan->play(trial);
}

// The world's fingerprint at the end, or 0 if the scenario stopped or diverged.
static uint64_t run_trial(Trial *trial, const Plan *plan) {
  reeve_world_def def = reeve_world_defaults();
  def.user = &trial->ledger;
  def.allocate = ledger_allocate;
  uint64_t end = 0;
  reeve_status status = reeve_world_create(&def, &trial->world);
  assert_int_equal(status, trial->world ? REEVE_OK : REEVE_NO_MEMORY);
  if (trial->world && follow(trial, plan) && !trial->has_diverged)
    end = fingerprint(trial->world);
  assert_ok(reeve_world_destroy(trial->world));
  assert_ledger_balances(&trial->ledger);
  return end;
}

static void sweep_plan(const Plan *plan, bool keeps_failing, size_t stride) {
  Trial untroubled = {0};
  uint64_t expected = run_trial(&untroubled, plan);
  assert_int_not_equal(expected, 0);
  for (size_t at = 1; at <= untroubled.ledger.requests; at += stride) {
    Trial trial = {.ledger = {.fail_at = at, .keeps_failing = keeps_failing}};
    uint64_t end = run_trial(&trial, plan);
    if (end && end != expected)
      fail_now("with allocation %zu failing, the world differs and nothing said so\n", at);
  }
}

void sweep(Scenario *scenario, bool keeps_failing, size_t stride) {
  sweep_plan(&(Plan){.play = scenario}, keeps_failing, stride);
}

void sweep_from_load(Scenario *load, Scenario *play, bool keeps_failing, size_t stride) {
  sweep_plan(&(Plan){.load = load, .play = play}, keeps_failing, stride);
}

void sweep_after_load(Scenario *load, Scenario *play, bool keeps_failing) {
  sweep_plan(&(Plan){.load = load, .is_load_spared = true, .play = play}, keeps_failing, 1);
}
