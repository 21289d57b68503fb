// A short list, from which the ended ones go whenever one starts.
#include "actor/cooldown.h"

static size_t size_for(const char *name) {
  return sizeof(Cooldown) + strlen(name) + 1;
}

static void remove_at(Context *context, Cooldown **link) {
  Cooldown *removed = *link;
  *link = removed->next;
  deallocate(context, removed, size_for(removed->name));
}

uint64_t cooldown_left(const Context *context, const Actor *actor, const char *name) {
  for (const Cooldown *cooldown = actor->cooldowns; cooldown; cooldown = cooldown->next)
    if (cooldown->ends > context->now && strcmp(cooldown->name, name) == 0)
      return cooldown->ends - context->now;
  return 0;
}

reeve_status cooldown_start(Context *context, Actor *actor, const char *name, uint64_t ticks) {
  Cooldown *started = allocate(context, size_for(name));
  if (!started)
    return REEVE_NO_MEMORY;
  started->ends = context->now + ticks;
  memcpy(started->name, name, strlen(name) + 1);

  Cooldown **link = &actor->cooldowns;
  while (*link)
    if ((*link)->ends <= context->now || strcmp((*link)->name, name) == 0)
      remove_at(context, link);
    else
      link = &(*link)->next;
  *link = started;
  return REEVE_OK;
}

void cooldowns_free(Context *context, Actor *actor) {
  while (actor->cooldowns)
    remove_at(context, &actor->cooldowns);
}
