#include "prolog/arithmetic.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "prolog/big_integers.hpp"
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Function;

// In the order of `Function`.
constexpr const char* kNames[] = {
    "+",       "-",    "*",    "/",   "//",  "mod",   "rem",      "div",   "min",     "max",
    "/\\",     "\\/",  "xor",  "<<",  ">>",  "**",    "^",        "gcd",   "atan2",   "-",
    "+",       "abs",  "sign", "\\",  "msb", "float", "truncate", "floor", "ceiling", "round",
    "integer", "sqrt", "sin",  "cos", "tan", "atan",  "exp",      "log",   "pi",      "e"};
static_assert(std::size(kNames) == static_cast<size_t>(kHost));

constexpr size_t operand_count(Function function) {
  return function < kNegate ? 2 : function < kPi;
}

// The lowest int64_t is left out, so that negating and dividing cannot overflow.
bool as_int64(Word number, int64_t& value) {
  if (is_int(number)) return value = int_value(number), true;
  if (*cells(number) != make_box_header(kBig, sizeof value)) return false;
  value = static_cast<int64_t>(cells(number)[1]);
  return value != std::numeric_limits<int64_t>::min();
}

bool as_double(Word number, double& value) {
  if (is_int(number)) return value = static_cast<double>(int_value(number)), true;
  return box_kind(number) == kFloat && (value = float_value(number), true);
}

std::optional<int64_t> power(int64_t base, int64_t exponent) {
  if (exponent < 0) return {};
  for (int64_t result = 1;;) {
    if (exponent & 1 && !checked_multiply(result, base, result)) return {};
    if ((exponent >>= 1) == 0) return result;
    if (!checked_multiply(base, base, base)) return {};
  }
}

std::optional<int64_t> on_integers(Function function, int64_t a, int64_t b) {
  int64_t result = 0;
  const auto provided = [&](bool fits) { return fits ? std::optional(result) : std::nullopt; };
  if (b == 0 && function >= kDivide && function <= kFloorQuotient) return {};
  // clang-format off
  switch (function) {
    case kAdd: return provided(checked_add(a, b, result));
    case kSubtract: return provided(checked_subtract(a, b, result));
    case kMultiply: return provided(checked_multiply(a, b, result));
    case kDivide: return result = a / b, provided(a % b == 0);
    case kQuotient: return a / b;
    case kModulo: return a % b != 0 && (a ^ b) < 0 ? a % b + b : a % b;
    case kRemainder: return a % b;
    case kFloorQuotient: return a / b - (a % b != 0 && (a ^ b) < 0);
    case kMinimum: return std::min(a, b);
    case kMaximum: return std::max(a, b);
    case kAnd: return a & b;
    case kOr: return a | b;
    case kXor: return a ^ b;
    case kShiftLeft: return provided(b >= 0 && b < 63 && checked_multiply(a, int64_t{1} << b, result));
    case kShiftRight: return result = a >> std::clamp<int64_t>(b, 0, 63), provided(b >= 0);
    case kPower: case kCaret: return power(a, b);
    case kGcd: return std::gcd(a, b);
    case kNegate: return -a;
    case kAbs: return a < 0 ? -a : a;
    case kSign: return (a > 0) - (a < 0);
    case kComplement: return ~a;
    case kMsb: return result = 63 - std::countl_zero(static_cast<uint64_t>(a)), provided(a > 0);
    case kPlus: case kTruncate: case kFloor: case kCeiling: case kRound: case kInteger: return a;
    default: return {};
  }
  // clang-format on
}

// Returns a NaN when it has no answer.
double on_floats(Function function, double a, double b) {
  // clang-format off
  switch (function) {
    case kAdd: return a + b;
    case kSubtract: return a - b;
    case kMultiply: return a * b;
    case kDivide: return a / b;
    case kPower: case kCaret: return b == 0 || a == 1 ? NAN : std::pow(a, b);
    case kAtan2: return a == 0 && b == 0 ? NAN : std::atan2(a, b);
    case kNegate: return -a;
    case kAbs: return std::fabs(a);
    case kPlus: case kToFloat: return a;
    case kTruncate: return std::trunc(a);
    case kFloor: return std::floor(a);
    case kCeiling: return std::ceil(a);
    case kRound: case kInteger: return std::round(a);
    case kSqrt: return std::sqrt(a);
    case kSin: return std::sin(a);
    case kCos: return std::cos(a);
    case kTan: return std::tan(a);
    case kAtan: return std::atan(a);
    case kExp: return std::exp(a);
    case kLog: return std::log(a);
    case kPi: return std::numbers::pi;
    case kE: return std::numbers::e;
    default: return NAN;
  }
  // clang-format on
}

template <class T>
Order order_of(T a, T b) {
  return a < b ? kBelow : a > b ? kAbove : a == b ? kLevel : kUnordered;
}

Order compare_integers(Word a, Word b) {
  if (is_negative(a) != is_negative(b)) return is_negative(a) ? kBelow : kAbove;
  const auto words = [](Word n) { return is_int(n) ? 0 : box_words(*cells(n)) - 1; };
  size_t i = words(a);
  if (i != words(b)) return (i < words(b)) != is_negative(a) ? kBelow : kAbove;
  while (i > 1 && cells(a)[i] == cells(b)[i]) --i;
  return order_of(cells(a)[i], cells(b)[i]);
}

double approximate(Word number) {
  double value;
  if (as_double(number, value)) return value;
  size_t i = box_words(*cells(number)) - 1;
  value = static_cast<double>(static_cast<int64_t>(cells(number)[i]));
  while (--i > 0) value = value * 0x1p64 + static_cast<double>(cells(number)[i]);
  // However large, an integer is short of infinity.
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::clamp(value, -kLargest, kLargest);
}

// `"a"` and `[X]` stand for a character's code.
Word evaluate_character(Machine& m, Word term) {
  const Word operand = is_list(term) ? argument(term, 0) : term;
  if (is_list(term) && argument(term, 1) != atom::kNil) {
    throw_error(m, m.make("type_error", {atom::kNil, term}));
  }
  if (is_var(operand)) instantiation_error(m);
  return m.host.evaluate(m, atom::kCons, {&operand, 1});
}

Function function_of(Machine& m, Word term) {
  if (is_var(term)) instantiation_error(m);
  if (const uint8_t* known = m.evaluables.find(functor_of(term))) return Function{*known};
  if (term == atom::kNil) type_error(m, "evaluable", term);
  const Word arity = make_int(static_cast<int64_t>(arity_of(term)));
  type_error(m, "evaluable", m.make(atom::kSlash, {functor_name(functor_of(term)), arity}));
}

}  // namespace

void declare_evaluables(Machine& m) {
  for (const char* name : kEvaluatorNames) m.evaluators.push_back(&m.system_predicate(name, 2));
  for (uint8_t i = 0; i < std::size(kNames); ++i) {
    m.evaluables[make_functor(m.intern(kNames[i]), operand_count(Function{i}))] = i;
  }
}

Order compare_numbers(Word a, Word b) {
  if (both_ints(a, b)) return order_of(int_value(a), int_value(b));
  if (is_integer(a) && is_integer(b)) return compare_integers(a, b);
  return order_of(approximate(a), approximate(b));
}

Word apply(Machine& m, Function function, Word a, Word b) {
  if (function >= kNegate) b = a;
  int64_t i, j;
  double x, y;
  const bool integers = as_int64(a, i) && as_int64(b, j);
  if (integers) {
    if (const auto result = on_integers(function, i, j)) return m.make_integer(*result);
  }
  if (is_integer(a) && is_integer(b)) {
    if (const Word result = apply_to_big_integers(m, function, a, b)) return result;
  }
  if (function == kMinimum || function == kMaximum) {
    const Order order = compare_numbers(a, b);
    if (order & (kBelow | kAbove)) return (order == kBelow) == (function == kMinimum) ? a : b;
  }
  const bool is_exact = function != kDivide && function < kAtan2;
  if (!(integers && is_exact) && as_double(a, x) && as_double(b, y)) {
    const double result = on_floats(function, x, y);
    if (function < kTruncate || function > kInteger) {
      if (std::isfinite(result)) return m.make_float(result);
    } else if (std::fabs(result) < 1e18) {
      return m.make_integer(static_cast<int64_t>(result));
    }
  }
  const Word operands[] = {a, b};
  const Word name = m.intern(kNames[static_cast<size_t>(function)]);
  return m.host.evaluate(m, name, {operands, operand_count(function)});
}

Word evaluate(Machine& m, Word expression) {
  constexpr size_t kMostOperands = 3, kSuspiciousDepth = 1 << 12;
  struct Step {
    Word term;
    Function function;
    size_t done;
    Word operands[kMostOperands];
  };
  SmallStack<Step> steps;
  bool acyclic = false;
  for (Word value = deref(expression);;) {
    if (is_list(value) || is_box(value, kString)) value = evaluate_character(m, value);
    if (!is_number(value)) {
      steps.push({value, function_of(m, value), 0, {make_int(0), make_int(0), make_int(0)}});
      if (steps.size() == kSuspiciousDepth && !acyclic && !(acyclic = !is_cyclic(expression))) {
        type_error(m, "expression", expression);
      }
    } else if (steps.empty()) {
      return value;
    } else {
      steps.top().operands[steps.top().done++] = value;
    }
    if (const Step& step = steps.top(); step.done < arity_of(step.term)) {
      value = argument(step.term, step.done);
      continue;
    }
    const Step step = steps.pop();
    value = step.function == kHost ? m.host.evaluate(m, functor_name(functor_of(step.term)),
                                                     {step.operands, step.done})
                                   : apply(m, step.function, step.operands[0], step.operands[1]);
  }
}

}  // namespace ariane::prolog
