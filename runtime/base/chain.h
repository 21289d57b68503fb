// Doubly linked lists whose links are inside their items, so that moving an item cannot fail.
#ifndef REEVE_BASE_CHAIN_H
#define REEVE_BASE_CHAIN_H

#include <stddef.h>

// The first member of an item, so that a pointer to one is a pointer to the other.
typedef struct Link {
  struct Link *previous, *next;
} Link;

// A zeroed chain is empty.
typedef struct Chain {
  Link *first, *last;
} Chain;

static inline void chain_append(Chain *chain, Link *link) {
  *link = (Link){.previous = chain->last};
  *(chain->last ? &chain->last->next : &chain->first) = link;
  chain->last = link;
}

static inline void chain_remove(Chain *chain, const Link *link) {
  *(link->previous ? &link->previous->next : &chain->first) = link->next;
  *(link->next ? &link->next->previous : &chain->last) = link->previous;
}

// The item at hand may be removed meanwhile, but no other.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them.
#define FOR_EACH_LINKED(Type, item, chain)                                                         \
  for (Type *item = (Type *)(chain)->first, *item##_next;                                          \
       item && (item##_next = (Type *)((const Link *)item)->next, 1); item = item##_next)
// NOLINTEND(bugprone-macro-parentheses)

#endif
