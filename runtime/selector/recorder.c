// A packed decision is its Verdict, then each PackedStep followed by its reason.
#include "selector/recorder.h"

typedef struct PackedStep {
  Symbol name;
  uint16_t slot;
  uint16_t reason_size; // With its terminator; 0 for no reason.
  uint8_t type, round, outcome;
} PackedStep;

void recorder_add(Recorder *recorder, reeve_step step) {
  size_t reason_size = step.reason ? strlen(step.reason) + 1 : 0;
  PackedStep packed = {step.name,          (uint16_t)step.slot, (uint16_t)reason_size,
                       (uint8_t)step.type, (uint8_t)step.round, (uint8_t)step.outcome};
  if (ARRAY_RESERVE(recorder->context, &recorder->steps, sizeof packed + reason_size) != REEVE_OK)
    return;
  char *end = recorder->steps.items + recorder->steps.count;
  memcpy(end, &packed, sizeof packed);
  if (step.reason)
    memcpy(end + sizeof packed, step.reason, reason_size);
  recorder->steps.count += sizeof packed + reason_size;
}

void recorder_commit(Recorder *recorder, Actor *actor, const Verdict *verdict) {
  size_t size = sizeof *verdict + recorder->steps.count;
  if (attachment_resize(recorder->context, &actor->last_decision, size) != REEVE_OK)
    return;
  memcpy(actor->last_decision->bytes, verdict, sizeof *verdict);
  if (recorder->steps.count > 0)
    memcpy(actor->last_decision->bytes + sizeof *verdict, recorder->steps.items,
           recorder->steps.count);
}

// Works on a copy, so that the reasons outlast the actor's next decision and its despawn.
static reeve_status unpack_steps(Recorder *recorder, const Attachment *packed) {
  TRY(ARRAY_RESERVE(recorder->context, &recorder->explained_bytes, packed->size));
  const char *bytes = memcpy(recorder->explained_bytes.items, packed->bytes, packed->size);
  recorder->explained_steps.count = 0;
  for (size_t at = sizeof(Verdict); at < packed->size;) {
    PackedStep step;
    memcpy(&step, bytes + at, sizeof step);
    at += sizeof step;
    reeve_step unpacked = {step.type, step.round,   step.slot,
                           step.name, step.outcome, step.reason_size ? bytes + at : NULL};
    TRY(ARRAY_PUSH(recorder->context, &recorder->explained_steps, unpacked));
    at += step.reason_size;
  }
  return REEVE_OK;
}

reeve_status recorder_explain(Recorder *recorder, const Actor *actor,
                              const reeve_decision **decision) {
  reeve_decision explained = {.actor = actor->info.actor, .kind = actor->info.kind};
  const Selector *selector = kind_of(actor)->selector;
  if (selector) {
    explained.selector = selector->decl.head.name;
    explained.slots = selector->slot_names;
    explained.slot_count = selector->slot_count;
  }
  const Verdict *verdict = last_verdict(actor);
  if (verdict) {
    TRY(unpack_steps(recorder, actor->last_decision));
    explained.tick = verdict->tick;
    explained.completed = verdict->completed;
    explained.guard = verdict->guard;
    explained.steps = recorder->explained_steps.items;
    explained.step_count = recorder->explained_steps.count;
    explained.winner = verdict->winner;
    explained.outcome = verdict->outcome;
    explained.raised_idle = verdict->raised_idle;
  }
  recorder->explained = explained;
  *decision = &recorder->explained;
  return REEVE_OK;
}

void recorder_free(Recorder *recorder) {
  ARRAY_FREE(recorder->context, &recorder->steps);
  ARRAY_FREE(recorder->context, &recorder->explained_steps);
  ARRAY_FREE(recorder->context, &recorder->explained_bytes);
}
