// The Prolog flags that arithmetic obeys.
#pragma once

#include <cstdint>

namespace ariane::prolog {

enum class Rounding : uint8_t { kToNearest, kToPositive, kToNegative, kToZero };
constexpr const char* kRoundingNames[] = {"to_nearest", "to_positive", "to_negative", "to_zero"};

struct ArithmeticFlags {
  Rounding rounding = Rounding::kToNearest;
  // What is not allowed is an evaluation error.
  bool allows_overflow = false, allows_zero_divisor = false, allows_undefined = false;
  bool allows_underflow = true;
  bool prefers_rationals = false, iso = false;
  // In bytes. A larger rational is an error, or becomes a float.
  uint64_t max_rational_size = UINT64_MAX;
  bool large_rationals_float = false;
};

}  // namespace ariane::prolog
