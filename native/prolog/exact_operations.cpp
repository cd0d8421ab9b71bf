// The functions on integers of any size and on rationals.
#include <cmath>

#include "prolog/operation.hpp"

namespace ariane::prolog {

namespace {

using enum Function;

// Past this size a single product takes minutes.
constexpr size_t kMostBits = 1 << 27;

void check_size(const Operation& op, double bits) {
  if (bits > kMostBits) op.fail("resource_error", {op.m.intern("integer_size")});
}

void check_at_least(const Operation& op, Word integer, int64_t least) {
  if (compare_numbers(integer, make_int(least)) != kBelow) return;
  op.fail("domain_error",
          {op.m.intern(least ? "not_less_than_one" : "not_less_than_zero"), integer});
}

// The magnitude, or else a count too large for any integer's bits.
size_t as_count(const Integer& n) {
  return n.bit_length() > 30 ? size_t{1} << 30 : static_cast<size_t>(n.low_bits());
}

Integer on_integers(const Operation& op, const Integer& a, const Integer& b) {
  if (!b && op.function >= kQuotient && op.function <= kFloorQuotient)
    op.has_no_value("zero_divisor");
  int64_t count = 0;
  // clang-format off
  switch (op.function) {
    case kQuotient: return a / b;
    case kRemainder: return divide(a, b).remainder;
    case kFloorQuotient: return floor_divide(a, b).quotient;
    case kModulo: return floor_divide(a, b).remainder;
    case kAnd: return bitwise(a, b, [](char32_t x, char32_t y) -> char32_t { return x & y; });
    case kOr: return bitwise(a, b, [](char32_t x, char32_t y) -> char32_t { return x | y; });
    case kXor: return bitwise(a, b, [](char32_t x, char32_t y) -> char32_t { return x ^ y; });
    case kComplement: return -a - 1;
    case kGcd: return gcd(a, b);
    case kLcm: return check_size(op, double(a.bit_length() + b.bit_length())), a ? abs(a / gcd(a, b) * b) : a;
    case kShiftLeft: case kShiftRight:
      if (!a || b.is_negative == (op.function == kShiftLeft)) return a >> as_count(b);
      return check_size(op, double(as_count(b))), a << as_count(b);
    case kGetBit:
      check_at_least(op, op.b, 0), check_at_least(op, op.a, 0);
      return (a >> as_count(b)).is_odd();
    case kMsb: case kLsb:
      check_at_least(op, op.a, 1);
      if (op.function == kMsb) return static_cast<int64_t>(a.bit_length()) - 1;
      while (!a.magnitude[size_t(count)]) ++count;
      return 32 * count + std::countr_zero(uint32_t{a.magnitude[size_t(count)]});
    default:
      check_at_least(op, op.a, 0);
      for (const uint32_t digit : a.magnitude) count += std::popcount(digit);
      return count;
  }
  // clang-format on
}

double bits_of(const Rational& a) {
  return static_cast<double>(std::max(a.numerator.bit_length(), a.denominator.bit_length()));
}

Word result(const Operation& op, const Rational& value) {
  const ArithmeticFlags& flags = op.m.arithmetic;
  const auto bytes = [](const Integer& n) { return (n.bit_length() + 63) / 64 * 8; };
  const Word exact = value.to_term(op.m);
  if (is_integer(exact) ||
      bytes(value.numerator) + bytes(value.denominator) <= flags.max_rational_size) {
    return exact;
  }
  if (flags.large_rationals_float) return apply(op.m, kToFloat, exact, exact);
  op.fail("resource_error", {op.m.make("tripwire", {op.m.intern("max_rational_size"), exact})});
}

// A float, unless the root that the exponent asks for is exact.
Word exact_power(const Operation& op, Rational base, const Rational& exponent) {
  const auto& [times, degree] = exponent;
  if (!base.numerator && times.is_negative) return op.on_floats();
  if (!base.numerator || !times) return make_int(!times);
  const bool is_negative = base.numerator.is_negative;
  if (is_negative && !degree.is_odd()) return op.on_floats();
  const bool is_unit = bits_of(base) == 1, is_whole = is_integer(op.a) && is_integer(op.b);
  if (is_unit) return make_int(is_negative && times.is_odd() ? -1 : 1);
  if (is_whole && times.is_negative && !op.m.arithmetic.prefers_rationals) return op.on_floats();
  base.numerator.is_negative = false;
  for (Integer* part : {&base.numerator, &base.denominator}) {
    if (degree == 1) break;
    const Integer whole = std::exchange(*part, root(*part, as_count(degree)));
    if (power(*part, as_count(degree)) != whole) return op.on_floats();
  }
  const Integer& larger = std::max(base.numerator, base.denominator);
  const double bits = bits_of(base) > 64 ? bits_of(base) : std::log2(double(larger.low_bits()));
  check_size(op, bits * double(as_count(times)));
  base = {power(base.numerator, as_count(times)), power(base.denominator, as_count(times))};
  if (times.is_negative) std::swap(base.numerator, base.denominator);
  return result(op, is_negative && times.is_odd() ? -base : base);
}

}  // namespace

Word Operation::on_exact_numbers() const {
  const bool are_integers = is_integer(a) && is_integer(b);
  if (takes_integers()) {
    if (!are_integers) needs_integers();
    return on_integers(*this, Integer::of(a), Integer::of(b)).to_term(m);
  }
  if (are_integers && function <= kMultiply) {
    Integer x = Integer::of(a), y = Integer::of(b);
    if (function == kSubtract) y.is_negative = y && !y.is_negative;
    if (function != kMultiply) return (std::move(x) + std::move(y)).to_term(m);
    return check_size(*this, double(x.bit_length() + y.bit_length())), (x * y).to_term(m);
  }
  if (function == kPlus || function == kToRational) return a;
  const Rational x = Rational::of(a), y = function < kNegate ? Rational::of(b) : Rational{};
  const auto& [top, bottom] = x;
  if (function <= kDivide || function == kRationalDivide)
    check_size(*this, bits_of(x) + bits_of(y));
  // clang-format off
  switch (function) {
    case kAdd: return result(*this, x + y);
    case kSubtract: return result(*this, x + -y);
    case kMultiply: return result(*this, x * y);
    case kDivide: case kRationalDivide:
      if (function == kDivide && m.arithmetic.iso) return on_floats();
      if (!y.numerator) {
        const bool is_allowed = top ? m.arithmetic.allows_zero_divisor : m.arithmetic.allows_undefined;
        if (function == kDivide && is_allowed) return on_floats();
        has_no_value("zero_divisor");
      }
      if (function == kDivide && are_integers && !m.arithmetic.prefers_rationals) {
        const Division found = divide(top, y.numerator);
        return found.remainder ? on_floats() : found.quotient.to_term(m);
      }
      return result(*this, x / y);
    case kMinimum: return x <= y ? a : b;
    case kMaximum: return x >= y ? a : b;
    case kPower: case kCaret: return exact_power(*this, x, y);
    case kCopySign: return top.is_negative == y.numerator.is_negative ? a : (-x).to_term(m);
    case kNegate: return (-x).to_term(m);
    case kAbs: return top.is_negative ? (-x).to_term(m) : a;
    case kSign: return make_int(top.is_negative ? -1 : bool(top));
    case kNumerator: return top.to_term(m);
    case kDenominator: return bottom.to_term(m);
    case kTruncate: case kIntegerPart: return (top / bottom).to_term(m);
    case kFractionalPart: return Rational{divide(top, bottom).remainder, bottom}.to_term(m);
    case kFloor: return floor_divide(top, bottom).quotient.to_term(m);
    case kCeiling: return (-floor_divide(-top, bottom).quotient).to_term(m);
    case kRound: return ((top * 2 + (top.is_negative ? -bottom : bottom)) / (bottom * 2)).to_term(m);
    default: return on_floats();
  }
  // clang-format on
}

}  // namespace ariane::prolog
