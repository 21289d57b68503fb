// Bounded formatting.
#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

TextWriter text_writer_on(char *buffer, size_t capacity) {
  if (capacity > 0)
    buffer[0] = '\0';
  return (TextWriter){.text = buffer, .capacity = capacity};
}

void text_append(TextWriter *writer, const char *format, ...) {
  size_t room = writer->length < writer->capacity ? writer->capacity - writer->length : 0;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(room ? writer->text + writer->length : NULL, room, format, arguments);
  va_end(arguments);
  if (length > 0)
    writer->length += (size_t)length;
}

size_t text_cut(const char *text, size_t length, size_t limit) {
  if (length <= limit)
    return length;
  while (limit > 0 && ((unsigned char)text[limit] & 0xc0) == 0x80)
    limit--;
  return limit;
}

int quoted_length(const char *name) {
  return (int)text_cut(name, strlen(name), REEVE_MAX_NAME);
}
