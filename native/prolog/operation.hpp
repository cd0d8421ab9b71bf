// One function applied to numbers, when the operands or the result are not small integers.
#pragma once

#include "prolog/arithmetic.hpp"
#include "prolog/rationals.hpp"

namespace ariane::prolog {

inline double nearest_float(Word number) {
  if (is_int(number)) return static_cast<double>(int_value(number));
  return is_box(number, kFloat) ? float_value(number) : Rational::of(number).to_float();
}

struct Operation {
  // Both operands are integers or rationals (exact_operations.cpp).
  Word on_exact_numbers() const;
  // An operand is a float, or the result must be one (float_operations.cpp).
  Word on_floats() const;
  // random/1 and random_float (random_numbers.cpp).
  Word at_random() const;

  bool takes_integers() const {
    using enum Function;
    return (function >= kQuotient && function <= kFloorQuotient) ||
           (function >= kAnd && function <= kGetBit) ||
           (function >= kComplement && function <= kPopCount);
  }
  Word ball(const char* error, std::initializer_list<Word> details) const;
  // These throw, with the function as the error's context.
  [[noreturn]] void fail(const char* error, std::initializer_list<Word> details) const;
  [[noreturn]] void has_no_value(const char* why) const {
    fail("evaluation_error", {m.intern(why)});
  }
  [[noreturn]] void needs_integers() const {
    fail("type_error", {m.intern("integer"), is_integer(a) ? b : a});
  }

  Machine& m;
  Function function;
  // They are the same for a function of one argument.
  Word a, b;
};

}  // namespace ariane::prolog
