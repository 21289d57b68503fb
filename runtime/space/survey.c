// Goes through the chunks and not the columns, as most of a map is untouched.
#include "space/survey.h"

// The samples of one axis that lie in a chunk: from `first` up to, and not including, `end`.
typedef struct Span {
  int64_t first, end;
} Span;

static int64_t samples_before(int64_t coordinate, int32_t origin, int32_t step, int32_t count) {
  int64_t samples = coordinate <= origin ? 0 : (coordinate - origin + step - 1) / step;
  return samples < count ? samples : count;
}

static Span span_in(int32_t place, int32_t origin, int32_t step, int32_t count) {
  int64_t edge = (int64_t)place * CHUNK_SIDE;
  return (Span){samples_before(edge, origin, step, count),
                samples_before(edge + CHUNK_SIDE, origin, step, count)};
}

static void raise_summit(const Chunk *chunk, int32_t x, int32_t z, Summit *summit) {
  int32_t floor = chunk->place.y * CHUNK_SIDE;
  for (int32_t y = floor + CHUNK_SIDE - 1; y >= floor && y > summit->y; y--) {
    BlockId block = chunk->blocks[offset_in_chunk((reeve_cell){x, y, z})];
    if (block != BLOCK_AIR)
      *summit = (Summit){y, block};
  }
}

static void survey_chunk(const Chunk *chunk, Survey survey, Summit *summits) {
  Span rows = span_in(chunk->place.z, survey.z, survey.step, survey.depth);
  Span columns = span_in(chunk->place.x, survey.x, survey.step, survey.width);
  for (int64_t row = rows.first; row < rows.end; row++)
    for (int64_t column = columns.first; column < columns.end; column++) {
      Summit *summit = &summits[row * survey.width + column];
      if (chunk->place.y == -1 && summit->y == -1) // It replaces the untouched surface.
        *summit = (Summit){-1 - CHUNK_SIDE, BLOCK_GROUND};
      raise_summit(chunk, (int32_t)(survey.x + column * survey.step),
                   (int32_t)(survey.z + row * survey.step), summit);
    }
}

void survey_voxels(const Voxels *voxels, Survey survey, Summit *summits) {
  for (size_t i = 0; i < (size_t)survey.width * (size_t)survey.depth; i++)
    summits[i] = (Summit){-1, BLOCK_GROUND};
  for (size_t i = 0; i < voxels->chunks.count; i++)
    if (voxels->chunks.items[i]->place.y >= -1)
      survey_chunk(voxels->chunks.items[i], survey, summits);
}
