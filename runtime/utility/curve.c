// The five built-in curves.
#include "utility/curve.h"

// So that an input of 1 - 0.25, say, is on a threshold of 0.75 whatever the rounding did.
static const double threshold_tolerance = 1e-5;

Curve curve_defaults(CurveType type) {
  return (Curve){.type = type, .slope = 1, .exponent = type == CURVE_LOGISTIC ? 10 : 2};
}

static double binary(const Curve *curve, double x) {
  bool is_on = x >= clamp_unit(0.5 + curve->x_shift) - threshold_tolerance;
  return is_on + curve->y_shift;
}

// A negative base has no fractional power, so such a curve lies level up to its shift.
static double exponential(const Curve *curve, double x) {
  double base = x - curve->x_shift;
  double power = curve->exponent == 2 ? base * base : pow(base, curve->exponent);
  double rise = curve->slope * power;
  return (isnan(rise) ? 0 : rise) + curve->y_shift;
}

static double logistic(const Curve *curve, double x) {
  return curve->slope / (1 + exp(-curve->exponent * (x - 0.5 - curve->x_shift))) + curve->y_shift;
}

static double through_points(const Curve *curve, double x) {
  const CurvePoint *points = curve->points.items;
  size_t next = 0;
  for (size_t i = 0; i < curve->points.count; i++)
    next += points[i].x <= x;
  if (next == 0 || next == curve->points.count)
    return points[next ? next - 1 : 0].y;
  CurvePoint left = points[next - 1];
  CurvePoint right = points[next];
  return left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
}

static double value_at(const Curve *curve, double x) {
  switch (curve->type) {
  case CURVE_BINARY:
    return binary(curve, x);
  case CURVE_EXPONENTIAL:
    return exponential(curve, x);
  case CURVE_LOGISTIC:
    return logistic(curve, x);
  case CURVE_POINTS:
    return through_points(curve, x);
  default:
    return curve->slope * (x - curve->x_shift) + curve->y_shift;
  }
}

void apply_curves(const Curve *curves, double *xs, size_t count) {
  for (size_t i = 0; i < count; i++)
    xs[i] = clamp_unit(value_at(&curves[i], xs[i]));
}

static reeve_status check_points(Context *context, const Curve *curve) {
  const CurvePoint *points = curve->points.items;
  if (curve->points.count == 0)
    return FAIL(context, REEVE_INVALID, "the curve has no points");
  for (size_t i = 0; i < curve->points.count; i++) {
    if (!isfinite(points[i].x) || !isfinite(points[i].y))
      return FAIL(context, REEVE_INVALID, "point %zu of the curve is not finite", i + 1);
    if (i > 0 && points[i].x <= points[i - 1].x)
      return FAIL(context, REEVE_INVALID,
                  "the curve's points are not in order: x must rise, but %g follows %g",
                  points[i].x, points[i - 1].x);
  }
  return REEVE_OK;
}

reeve_status check_curve(Context *context, const Curve *curve) {
  if (!isfinite(curve->slope) || !isfinite(curve->exponent) || !isfinite(curve->x_shift) ||
      !isfinite(curve->y_shift))
    return FAIL(context, REEVE_INVALID, "a parameter of the curve is not finite");
  return curve->type == CURVE_POINTS ? check_points(context, curve) : REEVE_OK;
}
