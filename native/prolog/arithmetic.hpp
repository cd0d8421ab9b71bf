// Evaluation. The machine owns the primitive functions, on every kind of number and with their
// errors. The host owns the rest: those defined by the primitives, and those that ask the system.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

// clang-format off
enum class Function : uint8_t {
  // Of two arguments.
  kAdd, kSubtract, kMultiply, kDivide, kQuotient, kModulo, kRemainder, kFloorQuotient, kMinimum,
  kMaximum, kAnd, kOr, kXor, kShiftLeft, kShiftRight, kGcd, kLcm, kGetBit, kRationalDivide, kPower,
  kCaret, kCopySign, kAtan2, kNextToward,
  // Of one; from kToFloat on, the result is a float.
  kNegate, kPlus, kAbs, kSign, kComplement, kMsb, kLsb, kPopCount, kNumerator, kDenominator,
  kRandom, kToRational, kTruncate, kFloor, kCeiling, kRound, kIntegerPart, kFractionalPart,
  kToFloat, kSqrt, kExp, kLog, kLog2, kLog10, kSin, kCos, kTan, kAsin, kAcos, kAtan, kSinh, kCosh,
  kTanh, kAsinh, kAcosh, kAtanh, kErf, kErfc, kLgamma,
  // The compiler leaves these to `evaluate`.
  kPi, kE, kInfinity, kNan, kEpsilon, kRandomFloat, kRoundToward,
  kHost,
};
// clang-format on

// The goals that evaluate, in the order of `kEvaluatorNames`.
enum Evaluator : uint16_t { kIs, kIsLess, kIsAtMost, kIsEqual, kIsUnequal, kIsAtLeast, kIsGreater };
constexpr const char* kEvaluatorNames[] = {"is", "<", "=<", "=:=", "=\\=", ">=", ">"};

// How two numbers compare, as a bit. A NaN is unordered with everything.
enum Order : unsigned { kBelow = 1, kLevel = 2, kAbove = 4, kUnordered = 8 };
constexpr unsigned kOrdersAccepted[] = {
    0, kBelow, kBelow | kLevel, kLevel, kBelow | kAbove | kUnordered, kLevel | kAbove, kAbove};

void declare_evaluables(Machine& m);

Word evaluate(Machine& m, Word expression);
// These take numbers. `b` is ignored by a function of one argument.
Word apply(Machine& m, Function function, Word a, Word b);
// The same two for the interpreter. They give the commonest errors to `Machine::raise`, and then
// return 0.
Word try_evaluate(Machine& m, Word expression);
Word try_apply(Machine& m, Function function, Word a, Word b);
Order compare_numbers(Word a, Word b);

// Each returns false on overflow.
inline bool checked_add(int64_t a, int64_t b, int64_t& sum) {
#ifdef __GNUC__
  return !__builtin_add_overflow(a, b, &sum);
#else
  sum = static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
  return ((a ^ sum) & (b ^ sum)) >= 0;
#endif
}

inline bool checked_subtract(int64_t a, int64_t b, int64_t& difference) {
#ifdef __GNUC__
  return !__builtin_sub_overflow(a, b, &difference);
#else
  difference = static_cast<int64_t>(static_cast<uint64_t>(a) - static_cast<uint64_t>(b));
  return ((a ^ b) & (a ^ difference)) >= 0;
#endif
}

inline bool checked_multiply(int64_t a, int64_t b, int64_t& product) {
#ifdef __GNUC__
  return !__builtin_mul_overflow(a, b, &product);
#else
  // Gives up a little early, which only sends the product the slow way.
  const double estimate = static_cast<double>(a) * static_cast<double>(b);
  if (estimate > 9.2e18 || estimate < -9.2e18) return false;
  product = a * b;
  return true;
#endif
}

}  // namespace ariane::prolog
