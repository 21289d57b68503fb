// Draws from the system, and never from a world's stream.
#include "common/random_id.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

RandomId draw_random_id(void) {
  unsigned char bytes[RANDOM_ID_LENGTH / 2];
  if (getentropy(bytes, sizeof bytes) != 0) {
    perror("reeve: cannot draw a random number");
    exit(EXIT_FAILURE);
  }
  RandomId id;
  for (size_t i = 0; i < sizeof bytes; i++)
    snprintf(id.text + 2 * i, 3, "%02x", bytes[i]);
  return id;
}
