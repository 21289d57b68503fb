// Writes and reads MessagePack one value at a time. Reading allocates nothing, so a length in the
// input cannot exhaust memory, and a script's error cannot leak any.
#ifndef REEVE_CORE_CODEC_H
#define REEVE_CORE_CODEC_H

#include "core/array.h"

// How deeply the tables of a record's `data` may nest.
enum { MAX_DATA_DEPTH = 32 };

typedef enum TokenType {
  TOKEN_NIL,
  TOKEN_BOOLEAN,
  TOKEN_INTEGER,
  TOKEN_FLOAT,
  TOKEN_TEXT,
  TOKEN_BYTES,
  TOKEN_ACTOR, // `integer` is its number.
  TOKEN_ARRAY, // `count` values follow.
  TOKEN_MAP,   // `count` keys follow, each before its value.
} TokenType;

typedef struct Token {
  TokenType type;
  bool boolean;
  int64_t integer;
  double number;     // Set for an integer too.
  const char *bytes; // `count` of them, not terminated.
  size_t count;
} Token;

// An encoder needs only its context set. Once a write has failed, `failed` stays set.
typedef struct Encoder {
  Context *context;
  ARRAY(char) bytes;
  bool failed;
} Encoder;

void encode(Encoder *encoder, Token token);
void encoder_free(Encoder *encoder);

typedef struct Decoder {
  const char *bytes;
  size_t size, offset;
} Decoder;

// False if the input is cut short or malformed. A count is never more than the bytes that are left.
bool decode(Decoder *decoder, Token *token);

// Fails unless the bytes are exactly one value that a script can read.
reeve_status check_data(Context *context, const void *bytes, size_t size);

#endif
