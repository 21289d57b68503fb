// The calls that come to a map over NATS. A message is a small input of its own, with one reply.
#ifndef REEVE_CLI_MESSAGES_H
#define REEVE_CLI_MESSAGES_H

#include "cli/dispatch.h"
#include "cli/mailer.h"

// It needs its first two members set.
typedef struct Messages {
  const Dispatcher *dispatcher;
  Mailer *mailer;
  struct Message *waiting; // For a tick, oldest first.
  size_t waiting_bytes;
  bool has_quit;
} Messages;

void messages_receive(Messages *messages, const Letter *letter);

// After a tick: goes on with those that were waiting for it.
void messages_resume(Messages *messages);

// Tells those that still wait that the run has ended.
void messages_end(Messages *messages);

#endif
