// The functions on floats, and what the float flags make of their results.
#include <cmath>
#include <numbers>

#include "prolog/operation.hpp"

namespace ariane::prolog {

namespace {

using enum Function;

inline double compute(Function function, double x, double y) {
  // clang-format off
  switch (function) {
    case kAdd: return x + y;
    case kSubtract: return x - y;
    case kMultiply: return x * y;
    case kDivide: return x / y;
    case kPower: case kCaret: return std::pow(x, y);
    case kCopySign: return std::copysign(x, y);
    case kAtan2: return std::atan2(x, y);
    case kNextToward: return std::nextafter(x, y);
    case kNegate: return -x;
    case kAbs: return std::fabs(x);
    case kSign: return std::isnan(x) ? x : (x > 0) - (x < 0);
    case kTruncate: case kIntegerPart: return std::trunc(x);
    case kFractionalPart: return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x);
    case kFloor: return std::floor(x);     case kCeiling: return std::ceil(x);
    case kRound: return std::round(x);     case kSqrt: return std::sqrt(x);
    case kExp: return std::exp(x);         case kLog: return std::log(x);
    case kLog2: return std::log2(x);       case kLog10: return std::log10(x);
    case kSin: return std::sin(x);         case kAsin: return std::asin(x);
    case kCos: return std::cos(x);         case kAcos: return std::acos(x);
    case kTan: return std::tan(x);         case kAtan: return std::atan(x);
    case kSinh: return std::sinh(x);       case kAsinh: return std::asinh(x);
    case kCosh: return std::cosh(x);       case kAcosh: return std::acosh(x);
    case kTanh: return std::tanh(x);       case kAtanh: return std::atanh(x);
    case kErf: return std::erf(x);         case kErfc: return std::erfc(x);
    case kLgamma: return std::lgamma(x);   case kEpsilon: return 0x1p-52;
    case kPi: return std::numbers::pi;     case kE: return std::numbers::e;
    case kInfinity: return INFINITY;       case kNan: return NAN;
    default: return x;
  }
  // clang-format on
}

// How the true result compares with the nearest float; unordered if that is not known.
std::partial_ordering error_of(const Operation& op, double x, double y, double nearest) {
  if (op.function == kPi || op.function == kE) return 1 <=> 0;
  if (!std::isfinite(x) || !std::isfinite(y) || op.function > kE) return 0 <=> 0;
  const Rational a = Rational::of_float(x), b = Rational::of_float(y);
  const Rational result = Rational::of_float(nearest);
  // clang-format off
  switch (op.function) {
    case kAdd: return a + b <=> result;
    case kSubtract: return a + -b <=> result;
    case kMultiply: return a * b <=> result;
    case kDivide: return a / b <=> result;
    case kSqrt: return a <=> result * result;
    case kToFloat: return Rational::of(op.a) <=> result;
    case kPower: case kCaret: case kAtan2: return std::partial_ordering::unordered;
    default: return op.function > kSqrt ? std::partial_ordering::unordered : 0 <=> 0;
  }
  // clang-format on
}

// The processor's rounding mode is left alone: it belongs to the thread, and WebAssembly has none.
double directed(const Operation& op, double x, double y, double nearest) {
  const Rounding mode = op.m.arithmetic.rounding;
  const bool up = mode == Rounding::kToZero ? nearest < 0 : mode == Rounding::kToPositive;
  const std::partial_ordering error = error_of(op, x, y, nearest);
  if (up ? error <= 0 : error >= 0) return nearest;
  return std::nextafter(nearest, mode == Rounding::kToZero ? 0 : up ? INFINITY : -INFINITY);
}

// An infinity or a NaN is an error, unless an operand was one already.
Word checked(const Operation& op, double x, double y, double result) {
  const ArithmeticFlags& flags = op.m.arithmetic;
  const Function function = op.function;
  if (flags.rounding != Rounding::kToNearest && std::isfinite(result)) {
    result = directed(op, x, y, result);
  }
  if (std::isnormal(result) || function >= kPi) return op.m.make_float(result);
  const bool is_power = function == kPower || function == kCaret;
  const bool were_finite = std::isfinite(x) && (std::isfinite(y) || function == kNextToward);
  if (std::isnan(result)) {
    if (!std::isnan(x) && !std::isnan(y) && !flags.allows_undefined) op.has_no_value("undefined");
  } else if (std::isinf(result) && ((function == kDivide && y == 0) || (is_power && x == 0))) {
    if (!flags.allows_zero_divisor) op.has_no_value("zero_divisor");
  } else if (std::isinf(result)) {
    if (were_finite && !flags.allows_overflow) op.has_no_value("float_overflow");
  } else if (!flags.allows_underflow) {
    const bool scales =
        function == kMultiply || function == kDivide || function == kExp || is_power;
    if (result != 0 || (scales && were_finite && x != 0 && y != 0))
      op.has_no_value("float_underflow");
  }
  return op.m.make_float(result);
}

// Of equal numbers the float is chosen, and -0.0 is below 0.0. A NaN gives way to any number.
Word extreme(Word a, Word b, bool is_minimum) {
  const Order order = compare_numbers(a, b);
  if (order & (kBelow | kAbove)) return (order == kBelow) == is_minimum ? a : b;
  const double x = nearest_float(a), y = nearest_float(b);
  if (order == kUnordered) return std::isnan(x) ? b : a;
  if (std::signbit(x) != std::signbit(y)) return std::signbit(x) == is_minimum ? a : b;
  return is_box(a, kFloat) ? a : b;
}

// An exact operand is beyond the floats, though the result may not be.
Word with_huge_operand(const Operation& op, double x, double y) {
  if (op.function == kDivide && is_integer(op.a) && is_integer(op.b) && y != 0) {
    return checked(op, 1, 1, (Rational::of(op.a) / Rational::of(op.b)).to_float());
  }
  if (op.function >= kLog && op.function <= kLog10 && is_integer(op.a) && x > 0) {
    const size_t dropped = Integer::of(op.a).bit_length() - 64;
    const double top = Rational{Integer::of(op.a) >> dropped}.to_float();
    return op.m.make_float(compute(op.function, top, 0) +
                           double(dropped) * compute(op.function, 2, 0));
  }
  if (!op.m.arithmetic.allows_overflow) op.has_no_value("float_overflow");
  return checked(op, x, y, compute(op.function, x, y));
}

Word in_general(const Operation& op) {
  const auto& [m, function, a, b] = op;
  if (function == kMinimum || function == kMaximum) return extreme(a, b, function == kMinimum);
  const double x = nearest_float(a), y = nearest_float(b);
  if (function > kDivide && function < kToFloat) {
    if (op.takes_integers()) op.needs_integers();
    if (function == kRationalDivide || function == kNumerator || function == kDenominator) {
      op.fail("type_error", {m.intern("rational"), is_box(a, kFloat) ? a : b});
    }
    if (function == kCopySign && !is_box(a, kFloat)) {
      return apply(m, kCopySign, a, make_int(std::signbit(y) ? -1 : 1));
    }
    if (function == kToRational) {
      if (!std::isfinite(x)) op.has_no_value(std::isnan(x) ? "undefined" : "rational_overflow");
      return Rational::of_float(x).to_term(m);
    }
    if (function >= kTruncate && function <= kRound && std::isfinite(x)) {
      const double whole = compute(function, x, y);
      if (std::fabs(whole) < 1e18) return m.make_integer(static_cast<int64_t>(whole));
      return Rational::of_float(whole).to_term(m);
    }
    if (function == kPower || function == kCaret) {
      if (y == 0 || a == make_int(1)) return make_int(1);
      if (a == make_int(0) && y > 0) return a;
      // An odd root of a negative number is real.
      if (x < 0 && is_box(b, kRational) && Rational::of(b).denominator.is_odd()) {
        const double sign = Rational::of(b).numerator.is_odd() ? -1 : 1;
        return checked(op, x, y, sign * std::pow(-x, y));
      }
    }
  }
  if ((std::isinf(x) && !is_box(a, kFloat)) || (std::isinf(y) && !is_box(b, kFloat))) {
    return with_huge_operand(op, x, y);
  }
  return checked(op, x, y, compute(function, x, y));
}

}  // namespace

Word Operation::on_floats() const {
  // No rule and no flag touches an ordinary result of these.
  if ((function <= kDivide || function >= kToFloat) &&
      m.arithmetic.rounding == Rounding::kToNearest) {
    const double result = compute(function, nearest_float(a), nearest_float(b));
    if (std::isnormal(result) && !is_box(a, kBig) && !is_box(a, kRational))
      return m.make_float(result);
  }
  return in_general(*this);
}

}  // namespace ariane::prolog
