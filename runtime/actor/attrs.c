// Changes attributes, and tells those who asked.
#include "actor/attrs.h"

#include "event/record.h"

static reeve_status announce_change(Actors *actors, const Actor *actor, const AttrDecl *attr,
                                    double value) {
  TRY(events_reserve(actors->events, 1));
  const char *label = shared_text(actors->context, attr->name);
  if (!label)
    return REEVE_NO_MEMORY;
  reeve_event changed = {
      .name = actors->words->attr_changed,
      .record = {REEVE_HAS_VALUE, actor->info.actor, .value = value, .label = label},
      .attr = attr->name,
      .previous = *attr_value(actor, attr),
      .is_boolean = attr->is_boolean,
  };
  actors_raise(actors, changed);
  return REEVE_OK;
}

reeve_status attr_set(Actors *actors, Actor *actor, const AttrDecl *attr, double value) {
  TRY(check_attr_value(actors->context, attr, value));
  value = clamp_attr(attr, value);
  if (value == *attr_value(actor, attr))
    return REEVE_OK;
  if (attr->notify)
    TRY(announce_change(actors, actor, attr, value));
  *attr_value(actor, attr) = value;
  actor_wake(actors, actor);
  return REEVE_OK;
}
