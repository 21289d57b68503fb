// Keeps roster entries in a search tree, by actor number.
#include "cli/roster.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "cli/allocation.h"

static int compare_numbers(const void *left, const void *right) {
  uint64_t a = ((const roster_entry *)left)->number;
  uint64_t b = ((const roster_entry *)right)->number;
  return (a > b) - (a < b);
}

roster_entry *roster_find(const actor_roster *roster, reeve_actor actor) {
  roster_entry key = {.number = reeve_actor_number(actor)};
  roster_entry **node = tfind(&key, &roster->tree, compare_numbers);
  return node ? *node : NULL;
}

void roster_add(actor_roster *roster, reeve_actor actor, const char *kind) {
  if (roster_find(roster, actor))
    return;
  size_t kind_size = strlen(kind) + 1;
  roster_entry *entry = allocate_or_exit(sizeof *entry + kind_size);
  entry->number = reeve_actor_number(actor);
  memcpy(entry->kind, kind, kind_size);
  if (!tsearch(entry, &roster->tree, compare_numbers))
    exit_out_of_memory();
}

static void remove_entry(actor_roster *roster, roster_entry *entry) {
  tdelete(entry, &roster->tree, compare_numbers);
  free(entry);
}

void roster_remove(actor_roster *roster, reeve_actor actor) {
  roster_entry *entry = roster_find(roster, actor);
  if (entry)
    remove_entry(roster, entry);
}

void roster_clear(actor_roster *roster) {
  while (roster->tree)
    remove_entry(roster, *(roster_entry **)roster->tree);
}
