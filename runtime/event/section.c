// Writes and reads what waits to be delivered.
#include "event/section.h"

#include "core/actor_id.h"
#include "event/record.h"

void write_record(Writer *writer, const reeve_record *record) {
  write_count(writer, record->has);
  write_actor(writer, record->actor);
  write_actor(writer, record->target);
  write_number(writer, record->x);
  write_number(writer, record->y);
  write_number(writer, record->z);
  write_number(writer, record->value);
  write_bytes(writer, record->data, record->data_size);
  write_text(writer, record->label);
}

reeve_record read_record(Reader *reader) {
  reeve_record record = {.has = (uint32_t)read_count(reader, UINT32_MAX)};
  record.actor = read_actor(reader);
  record.target = read_actor(reader);
  record.x = read_number(reader);
  record.y = read_number(reader);
  record.z = read_number(reader);
  record.value = read_number(reader);
  record.data = read_bytes(reader, &record.data_size);
  record.label = read_text(reader, REEVE_MAX_LABEL);
  Context *context = reader_context(reader);
  reeve_record kept = {0};
  if (reader_is_sound(reader) &&
      read_check(reader, record_check(context, &record) == REEVE_OK, "a record is malformed"))
    read_try(reader, record_keep(context, &record, &kept));
  return kept;
}

static void write_event(Writer *writer, const reeve_event *event) {
  write_symbol(writer, event->name);
  write_symbol(writer, event->kind);
  write_count(writer, event->host_id);
  write_count(writer, event->target_host_id);
  write_symbol(writer, event->action);
  write_count(writer, event->action_id);
  write_count(writer, event->ticks);
  write_symbol(writer, event->intent);
  write_symbol(writer, event->attr);
  write_number(writer, event->previous);
  write_flag(writer, event->is_boolean);
  write_symbol(writer, event->utility);
  write_symbol(writer, event->option);
  write_count(writer, event->village.id & NUMBER_MASK);
  write_record(writer, &event->record);
  write_text(writer, event->reason);
}

static reeve_event read_event(Reader *reader) {
  reeve_event event = {.name = read_symbol(reader)};
  event.kind = read_optional_symbol(reader);
  event.host_id = read_count(reader, UINT64_MAX);
  event.target_host_id = read_count(reader, UINT64_MAX);
  event.action = read_optional_symbol(reader);
  event.action_id = read_count(reader, MAX_COUNTER);
  event.ticks = read_count(reader, REEVE_MAX_TICKS);
  event.intent = read_optional_symbol(reader);
  event.attr = read_optional_symbol(reader);
  event.previous = read_number(reader);
  event.is_boolean = read_flag(reader);
  event.utility = read_optional_symbol(reader);
  event.option = read_optional_symbol(reader);
  event.village.id = read_actor(reader).id; // Its number has the same form.
  event.record = read_record(reader);
  const char *reason = read_text(reader, SIZE_MAX);
  event.reason = reason ? shared_text(reader_context(reader), reason) : NULL;
  read_try(reader, reason && !event.reason ? REEVE_NO_MEMORY : REEVE_OK);
  return event;
}

void write_events(Writer *writer, const Events *events) {
  write_count(writer, events->pending.count);
  for (size_t i = 0; i < events->pending.count; i++)
    write_event(writer, &events->pending.items[i]);
  write_count(writer, events->carried_over);
}

void read_events(Reader *reader, Events *events) {
  for (size_t left = read_length(reader); left > 0 && read_try(reader, events_reserve(events, 1));
       left--)
    ARRAY_PUT(&events->pending, read_event(reader));
  events->carried_over = read_count(reader, events->pending.count);
  events->raised_count = events->pending.count;
}

static int compare_ids(const void *a, const void *b) {
  return COMPARE(((const Appointment *)a)->id, ((const Appointment *)b)->id);
}

// By id, as the heap's own order depends on what was cancelled.
void write_timers(Writer *writer, const Timers *timers) {
  Schedule standing = {0};
  if (ARRAY_RESERVE(timers->context, &standing, timers->by_id.count) != REEVE_OK) {
    writer->encoder.failed = true;
    return;
  }
  for (size_t i = 0; i < timers->schedule.count; i++)
    if (timers_find(timers, timers->schedule.items[i].id))
      ARRAY_PUT(&standing, timers->schedule.items[i]);
  sort_items(standing.items, standing.count, sizeof(Appointment), compare_ids);

  write_count(writer, standing.count);
  for (size_t i = 0; i < standing.count; i++) {
    const Timer *timer = timers_find(timers, standing.items[i].id);
    write_count(writer, standing.items[i].id);
    write_count(writer, standing.items[i].due);
    write_symbol(writer, timer->event);
    write_record(writer, &timer->record);
  }
  write_count(writer, timers->last_id);
  ARRAY_FREE(timers->context, &standing);
}

static uint64_t read_id_from(Reader *reader, uint64_t least) {
  return (uint64_t)read_integer(reader, (int64_t)least, MAX_COUNTER);
}

void read_timers(Reader *reader, Timers *timers) {
  for (size_t left = read_length(reader); left > 0 && reader_is_sound(reader); left--) {
    uint64_t id = read_id_from(reader, timers->last_id + 1);
    uint64_t due = read_count(reader, MAX_COUNTER);
    Symbol event = read_symbol(reader);
    reeve_record record = read_record(reader);
    timers->last_id = id - 1;
    if (reader_is_sound(reader))
      read_try(reader, timers_add(timers, due, event, &record, &id));
    record_release(timers->context, &record);
  }
  timers->last_id = read_id_from(reader, timers->last_id);
}
