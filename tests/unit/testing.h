// cmocka, behind the headers that it expects, and the assertions that it lacks.
#ifndef REEVE_TESTS_TESTING_H
#define REEVE_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "reeve.h"

#define assert_ok(call) assert_int_equal(call, REEVE_OK)

// cmocka does not declare that a failure never returns, which a static analyser needs to know.
#define fail_now(...)                                                                              \
  do {                                                                                             \
    print_error(__VA_ARGS__);                                                                      \
    fail();                                                                                        \
    abort();                                                                                       \
  } while (0)

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    const char *whole = (text);                                                                    \
    if (!whole || !strstr(whole, part))                                                            \
      fail_now("\"%s\" lacks \"%s\"\n", whole ? whole : "(null)", part);                           \
  } while (0)

#endif
