// Response curves, and the ways of combining their values.
#ifndef REEVE_UTILITY_CURVE_H
#define REEVE_UTILITY_CURVE_H

#include "core/utility.h"

#include <math.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// A NaN becomes 0.
static inline double clamp_unit(double value) {
#ifdef __SSE2__ // Compilers make branches of the plain form, which no processor can predict.
  return _mm_cvtsd_f64(_mm_min_sd(_mm_max_sd(_mm_set_sd(value), _mm_setzero_pd()), _mm_set_sd(1)));
#else
  double positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
#endif
}

// Whether an input can be mapped from it onto 0..1.
static inline bool is_usable_range(double low, double high) {
  return low < high && high - low < INFINITY;
}

// Replaces each x by its own curve's value there. Both are in 0..1. None may be a CURVE_FUNCTION.
void apply_curves(const Curve *curves, double *xs, size_t count);

reeve_status check_curve(Context *context, const Curve *curve);

// Combines values one at a time.
typedef struct Tally {
  Aggregate aggregate;
  size_t count;
  double make_up; // How much of what a factor lacks of 1 is given back, in proportion to itself.
  double total;
} Tally;

// With `compensate`, each of a product's n values v counts as v + v (1 - v) (1 - 1 / n).
static inline Tally tally_start(Aggregate aggregate, size_t count, bool compensate) {
  bool starts_at_one = aggregate == AGGREGATE_PRODUCT || aggregate == AGGREGATE_MINIMUM;
  double make_up = compensate && count > 0 ? 1 - 1 / (double)count : 0;
  return (Tally){aggregate, count, make_up, starts_at_one || count == 0};
}

static inline void tally_add(Tally *tally, double value) {
  if (tally->aggregate == AGGREGATE_PRODUCT)
    tally->total *= value + value * (1 - value) * tally->make_up;
  else if (tally->aggregate == AGGREGATE_AVERAGE)
    tally->total += value;
  else if ((value > tally->total) == (tally->aggregate == AGGREGATE_MAXIMUM))
    tally->total = value;
}

static inline double tally_result(const Tally *tally) {
  bool divides = tally->aggregate == AGGREGATE_AVERAGE && tally->count > 0;
  return divides ? tally->total / (double)tally->count : tally->total;
}

#endif
