// An HTTP server for one person on this machine. It has no thread, and never waits for a browser.
#ifndef REEVE_INSPECTOR_SERVER_H
#define REEVE_INSPECTOR_SERVER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_HEADER_BYTES = 16 << 10, MOST_BODY_BYTES = 4 << 10, MOST_CONNECTIONS = 64 };

// A request that has passed the checks, for anything but the page's own files.
typedef struct Exchange {
  const char *route;
  json_t *body; // Null for a GET.
  unsigned status;
  struct MHD_Connection *connection;
} Exchange;

// Returns the reply, as a new reference.
typedef json_t *RouteFn(void *user, Exchange *exchange);

typedef struct Server Server;

// Port 0 is any free one. Null, with errno set, on failure.
Server *server_open(uint16_t port, RouteFn *route, void *user);

// With its token.
const char *server_address(const Server *server);

// Does what can be done at once. If that is nothing, waits so long for something.
void server_serve(Server *server, int milliseconds);

void server_close(Server *server);

// False, and `number` stays, unless the query has the key with a whole number from least to most.
bool exchange_number(const Exchange *exchange, const char *key, int64_t least, int64_t most,
                     int64_t *number);

// Sets the status, and returns the reply that explains it.
json_t *exchange_refuse(Exchange *exchange, unsigned status, const char *message);

#endif
