#include "prolog/arithmetic.hpp"

#include <cmath>
#include <numeric>
#include <optional>

#include "prolog/errors.hpp"
#include "prolog/operation.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Function;

// In the order of `Function`.
// clang-format off
constexpr const char* kNames[] = {
    "+", "-", "*", "/", "//", "mod", "rem", "div", "min", "max", "/\\", "\\/", "xor", "<<", ">>",
    "gcd", "lcm", "getbit", "rdiv", "**", "^", "copysign", "atan2", "nexttoward",
    "-", "+", "abs", "sign", "\\", "msb", "lsb", "popcount", "numerator", "denominator", "random",
    "rational", "truncate", "floor", "ceiling", "round", "float_integer_part", "float_fractional_part",
    "float", "sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan",
    "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "erf", "erfc", "lgamma",
    "pi", "e", "inf", "nan", "epsilon", "random_float", "roundtoward"};
constexpr std::pair<const char*, Function> kSynonyms[] = {
    {"plus", kAdd}, {"atan", kAtan2}, {"eval", kPlus}, {"trunc", kTruncate}, {"ceil", kCeiling},
    {"integer", kRound}, {"infinite", kInfinity}};
// clang-format on
static_assert(std::size(kNames) == static_cast<size_t>(kHost));

constexpr size_t operand_count(Function function) {
  return function < kNegate || function == kRoundToward ? 2 : function < kPi;
}

// The lowest int64_t is left out, so that negating and dividing cannot overflow.
bool as_int64(Word number, int64_t& value) {
  if (is_int(number)) return value = int_value(number), true;
  if (*cells(number) != make_box_header(kBig, sizeof value)) return false;
  value = static_cast<int64_t>(cells(number)[1]);
  return value != std::numeric_limits<int64_t>::min();
}

std::optional<int64_t> power(int64_t base, int64_t exponent) {
  if (exponent < 0) return {};
  for (int64_t result = 1;;) {
    if (exponent & 1 && !checked_multiply(result, base, result)) return {};
    if ((exponent >>= 1) == 0) return result;
    if (!checked_multiply(base, base, base)) return {};
  }
}

// Nothing, unless the result is an integer that fits.
std::optional<int64_t> on_words(Function function, int64_t a, int64_t b) {
  int64_t result = 0;
  const auto provided = [&](bool fits) { return fits ? std::optional(result) : std::nullopt; };
  if (b == 0 && function >= kDivide && function <= kFloorQuotient) return {};
  const auto bits = static_cast<uint64_t>(a);
  // clang-format off
  switch (function) {
    case kAdd: return provided(checked_add(a, b, result));
    case kSubtract: return provided(checked_subtract(a, b, result));
    case kMultiply: return provided(checked_multiply(a, b, result));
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
    case kLcm: return provided(!a || checked_multiply(std::abs(a / std::gcd(a, b)), std::abs(b), result));
    case kNegate: return -a;
    case kAbs: return a < 0 ? -a : a;
    case kSign: return (a > 0) - (a < 0);
    case kComplement: return ~a;
    case kMsb: return result = 63 - std::countl_zero(bits), provided(a > 0);
    case kPlus: case kTruncate: case kFloor: case kCeiling: case kRound: return a;
    default: return {};
  }
  // clang-format on
}

template <class T>
Order order_of(const T& a, const T& b) {
  const auto order = a <=> b;
  return order < 0 ? kBelow : order > 0 ? kAbove : order == 0 ? kLevel : kUnordered;
}

Order compare_integers(Word a, Word b) {
  if (is_negative(a) != is_negative(b)) return is_negative(a) ? kBelow : kAbove;
  const auto words = [](Word n) { return is_int(n) ? 0 : box_words(*cells(n)) - 1; };
  size_t i = words(a);
  if (i != words(b)) return (i < words(b)) != is_negative(a) ? kBelow : kAbove;
  while (i > 1 && cells(a)[i] == cells(b)[i]) --i;
  return order_of(cells(a)[i], cells(b)[i]);
}

// `"a"`, `[a]` and `[97]` stand for a character's code.
Word evaluate_character(Machine& m, Word term) {
  const Word item = is_list(term) ? argument(term, 0) : term;
  const bool is_spelt = is_list(term) ? is_atom(item) && item != atom::kNil : true;
  const std::string_view text = !is_spelt       ? ""
                                : is_atom(item) ? m.atoms.text(item)
                                                : box_bytes(item);
  const bool is_one = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }) == 1;
  if (is_list(term) ? argument(term, 1) != atom::kNil : !is_one) {
    throw_error(m, m.make("type_error", {atom::kNil, term}));
  }
  if (is_int(item) && int_value(item) >= 0 && int_value(item) <= 0x10FFFF) return item;
  if (!is_one) type_error(m, "character", item);
  int64_t code = static_cast<uint8_t>(text[0]) & (text.size() == 1 ? 0x7F : 0x7F >> text.size());
  for (const char more : text.substr(1)) code = code << 6 | (more & 0x3F);
  return make_int(code);
}

Word not_evaluable(Machine& m, Word term) {
  if (is_var(term) || term == atom::kNil) return type_error_ball(m, "evaluable", term);
  const Word arity = make_int(static_cast<int64_t>(arity_of(term)));
  const Word name = m.make(atom::kSlash, {functor_name(functor_of(term)), arity});
  return type_error_ball(m, "evaluable", name);
}

Function function_of(Machine& m, Word term) {
  const uint8_t* known = is_var(term) ? nullptr : m.evaluables.find(functor_of(term));
  if (!known) throw_ball(m, not_evaluable(m, term));
  return Function{*known};
}

// Recursion is quickest for everyday expressions. What is rare, or lies past so many `steps`, is
// left to `evaluate`.
Word evaluate_small(Machine& m, Word term, int& steps) {
  if (is_list(term) || tag(term) == kBox) return is_number(term) ? term : evaluate(m, term);
  const uint8_t* known = is_var(term) ? nullptr : m.evaluables.find(functor_of(term));
  if (!known) return m.raise(not_evaluable(m, term));
  const Function function{*known};
  if (function >= kPi || --steps < 0) return evaluate(m, term);
  Word a = argument(term, 0);
  if (!is_int(a) && !(a = evaluate_small(m, a, steps))) return 0;
  Word b = function < kNegate ? argument(term, 1) : a;
  if (function < kNegate && !is_int(b) && !(b = evaluate_small(m, b, steps))) return 0;
  if (both_ints(a, b) && function <= kSubtract) {
    const int64_t result = int_value(a) + (function == kAdd ? int_value(b) : -int_value(b));
    if (fits_int(result)) return make_int(result);
  }
  return try_apply(m, function, a, b);
}

Rounding rounding_named(Machine& m, Word name) {
  const auto found = std::ranges::find(kRoundingNames, m.atoms.text(atom_argument(m, name)));
  if (found == std::end(kRoundingNames)) domain_error(m, "round", name);
  return static_cast<Rounding>(found - kRoundingNames);
}

}  // namespace

void declare_evaluables(Machine& m) {
  for (const char* name : kEvaluatorNames) m.evaluators.push_back(&m.system_predicate(name, 2));
  const auto declare = [&](const char* name, Function function) {
    m.evaluables[make_functor(m.intern(name), operand_count(function))] = uint8_t(function);
  };
  for (uint8_t i = 0; i < std::size(kNames); ++i) declare(kNames[i], Function{i});
  for (const auto& [name, function] : kSynonyms) declare(name, function);
}

Word Operation::ball(const char* error, std::initializer_list<Word> details) const {
  const Word name = m.intern(kNames[static_cast<size_t>(function)]);
  const Word place = m.make(atom::kSlash, {name, make_int(int64_t(operand_count(function)))});
  const Word context =
      m.make("context", {m.make(atom::kColon, {atom::kSystem, place}), m.new_variable()});
  return m.make("error", {m.make(error, details), context});
}

void Operation::fail(const char* error, std::initializer_list<Word> details) const {
  throw_ball(m, ball(error, details));
}

Order compare_numbers(Word a, Word b) {
  if (both_ints(a, b)) return order_of(int_value(a), int_value(b));
  if (is_box(a, kFloat) || is_box(b, kFloat)) {
    // However large, an exact number is short of infinity.
    const auto value = [](Word n) {
      constexpr double kLargest = std::numeric_limits<double>::max();
      return is_box(n, kFloat) ? float_value(n) : std::clamp(nearest_float(n), -kLargest, kLargest);
    };
    return order_of(value(a), value(b));
  }
  if (is_integer(a) && is_integer(b)) return compare_integers(a, b);
  return order_of(Rational::of(a), Rational::of(b));
}

Word apply(Machine& m, Function function, Word a, Word b) {
  if (function >= kNegate) b = a;
  const Operation operation{m, function, a, b};
  if (function == kRandom || function == kRandomFloat) return operation.at_random();
  if (is_box(a, kFloat) || is_box(b, kFloat) || function >= kToFloat) return operation.on_floats();
  if (int64_t i, j; as_int64(a, i) && as_int64(b, j)) {
    if (const auto result = on_words(function, i, j)) return m.make_integer(*result);
    if (function == kDivide && j != 0 && !m.arithmetic.iso) {
      if (i % j == 0) return m.make_integer(i / j);
      if (!m.arithmetic.prefers_rationals) return operation.on_floats();
    }
  }
  return operation.on_exact_numbers();
}

Word try_apply(Machine& m, Function function, Word a, Word b) {
  const bool may_be_float = m.arithmetic.iso || m.arithmetic.allows_zero_divisor || a == b;
  if (b == make_int(0) && is_int(a) && function >= (may_be_float ? kQuotient : kDivide) &&
      function <= kFloorQuotient) {
    return m.raise(
        Operation{m, function, a, b}.ball("evaluation_error", {m.intern("zero_divisor")}));
  }
  return apply(m, function, a, b);
}

Word try_evaluate(Machine& m, Word expression) {
  int steps = 1 << 10;
  return is_int(expression = deref(expression)) ? expression : evaluate_small(m, expression, steps);
}

Word evaluate(Machine& m, Word expression) {
  constexpr size_t kMostOperands = 3, kSuspiciousDepth = 1 << 12;
  struct Step {
    Word term;
    Function function;
    Rounding outer_rounding;
    size_t done;
    Word operands[kMostOperands];
  };
  struct Restore {
    Rounding &rounding, outer = rounding;
    ~Restore() { rounding = outer; }
  } in_force{m.arithmetic.rounding};
  SmallStack<Step> steps;
  bool acyclic = false;
  for (Word value = deref(expression);;) {
    if (is_list(value) || is_box(value, kString)) value = evaluate_character(m, value);
    if (!is_number(value)) {
      const Function function = function_of(m, value);
      steps.push({value, function, in_force.rounding, 0, {make_int(0), make_int(0), make_int(0)}});
      if (function == kRoundToward) in_force.rounding = rounding_named(m, argument(value, 1));
      if (steps.size() == kSuspiciousDepth && !acyclic && !(acyclic = !is_cyclic(expression))) {
        type_error(m, "expression", expression);
      }
    } else if (steps.empty()) {
      return value;
    } else {
      steps.top().operands[steps.top().done++] = value;
    }
    if (const Step& step = steps.top();
        step.done < arity_of(step.term) - (step.function == kRoundToward)) {
      value = argument(step.term, step.done);
      continue;
    }
    const Step step = steps.pop();
    if (step.function == kRoundToward) {
      in_force.rounding = step.outer_rounding;
    } else if (step.function == kHost) {
      value = m.host.evaluate(m, functor_name(functor_of(step.term)), {step.operands, step.done});
    } else {
      value = apply(m, step.function, step.operands[0], step.operands[1]);
    }
  }
}

}  // namespace ariane::prolog
