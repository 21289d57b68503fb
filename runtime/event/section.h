// Records, pending events and timers in a snapshot.
#ifndef REEVE_EVENT_SECTION_H
#define REEVE_EVENT_SECTION_H

#include "core/archive.h"
#include "event/events.h"
#include "event/timers.h"

void write_record(Writer *writer, const reeve_record *record);

// A kept record, which is empty once the reading has failed.
reeve_record read_record(Reader *reader);

// Each is read into an empty one.
void write_events(Writer *writer, const Events *events);
void read_events(Reader *reader, Events *events);
void write_timers(Writer *writer, const Timers *timers);
void read_timers(Reader *reader, Timers *timers);

#endif
