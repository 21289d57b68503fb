// A binary heap.
#include "event/schedule.h"

static bool comes_before(const Appointment *a, const Appointment *b) {
  return a->due != b->due ? a->due < b->due : a->id < b->id;
}

void schedule_add(Schedule *schedule, Appointment added) {
  size_t at = schedule->count++;
  while (at > 0 && comes_before(&added, &schedule->items[(at - 1) / 2])) {
    schedule->items[at] = schedule->items[(at - 1) / 2];
    at = (at - 1) / 2;
  }
  schedule->items[at] = added;
}

reeve_status schedule_reserve(Context *context, Schedule *schedule, StillStandsFn *still_stands,
                              const void *owner) {
  if (schedule->count < schedule->capacity)
    return REEVE_OK;
  size_t count = schedule->count;
  schedule->count = 0;
  for (size_t i = 0; i < count; i++)
    if (still_stands(owner, &schedule->items[i]))
      schedule_add(schedule, schedule->items[i]);
  // Room for half as many again keeps the sweeps rare.
  return ARRAY_RESERVE(context, schedule, schedule->count / 2 + 1);
}

bool schedule_take_due(Schedule *schedule, uint64_t now, Appointment *taken) {
  if (schedule->count == 0 || schedule->items[0].due > now)
    return false;
  Appointment *items = schedule->items;
  *taken = items[0];
  Appointment last = items[--schedule->count];
  size_t at = 0;
  for (size_t child = 1; child < schedule->count; child = 2 * at + 1) {
    if (child + 1 < schedule->count && comes_before(&items[child + 1], &items[child]))
      child++;
    if (!comes_before(&items[child], &last))
      break;
    items[at] = items[child];
    at = child;
  }
  items[at] = last;
  return true;
}
