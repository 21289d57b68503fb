// Things that fall due in a later tick, earliest first and then in the order of their ids.
#ifndef REEVE_EVENT_SCHEDULE_H
#define REEVE_EVENT_SCHEDULE_H

#include "core/array.h"

typedef struct Appointment {
  uint64_t due;
  uint64_t id;
  uint64_t subject;
} Appointment;

// Nothing is removed when it is cancelled: its owner skips it when it falls due.
typedef ARRAY(Appointment) Schedule;

typedef bool StillStandsFn(const void *owner, const Appointment *appointment);

// Makes room for one more. Before it grows it sweeps out what was cancelled, to stay in proportion
// to what stands.
reeve_status schedule_reserve(Context *context, Schedule *schedule, StillStandsFn *still_stands,
                              const void *owner);

void schedule_add(Schedule *schedule, Appointment appointment);

// False when nothing more is due by `now`.
bool schedule_take_due(Schedule *schedule, uint64_t now, Appointment *taken);

#endif
