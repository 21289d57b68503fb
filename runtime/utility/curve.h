// Response curves, and the ways of combining their values.
#ifndef REEVE_UTILITY_CURVE_H
#define REEVE_UTILITY_CURVE_H

#include "core/utility.h"

// A NaN becomes 0.
static inline double clamp_unit(double value) {
  if (value >= 1)
    return 1;
  return value > 0 ? value : 0;
}

// For any type but CURVE_FUNCTION. Both `x` and the result are in 0..1.
double curve_value(const Curve *curve, double x);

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
