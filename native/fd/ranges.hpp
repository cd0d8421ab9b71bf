// Interval arithmetic, for the propagators of both the store and the learning engine.
#pragma once

#include <bit>

#include "fd/numbers.hpp"

namespace ariane::fd {

struct Range {
  Wide low = kWideInfinity, high = -kWideInfinity;

  bool empty() const { return low > high; }
  Range operator-() const { return {-high, -low}; }
  Range operator|(Range other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  Range operator&(Range other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  Range operator+(Range other) const { return {low + other.low, high + other.high}; }
  Range operator*(Range other) const {
    const auto [least, most] = std::minmax({times(low, other.low), times(low, other.high),
                                            times(high, other.low), times(high, other.high)});
    return {least, most};
  }
  bool has(Wide value) const { return low <= value && value <= high; }
  Wide reach() const { return std::max(-low, high); }
};

// The operands and the result of an operation.
struct Box {
  Range x, y, z;

  bool empty() const { return x.empty() || y.empty() || z.empty(); }
};

inline Range positive(Range r) { return {std::max<Wide>(r.low, 1), r.high}; }

// What gives z when multiplied by a positive y.
inline Range factors(Range z, Range y) {
  if (y.empty()) return {};
  return {ceil_div(z.low, z.low > 0 ? y.high : y.low),
          floor_div(z.high, z.high < 0 ? y.high : y.low)};
}

// For a positive divisor.
inline Box narrow_positive_quotient(Box c, bool floors) {
  const auto divided = [=](Wide a, Wide b) {
    return floors || a >= 0 ? floor_div(a, b) : ceil_div(a, b);
  };
  auto& [x, y, z] = c;
  if (y.empty()) return {};
  z = z & Range{divided(x.low, x.low >= 0 ? y.high : y.low),
                divided(x.high, x.high >= 0 ? y.low : y.high)};
  if (z.empty()) return {};
  const Wide least = z.low > 0 ? times(z.low, y.low)
                     : floors  ? times(z.low, y.high)
                               : times(z.low - 1, y.high) + 1;
  const Wide most = z.high >= 0 ? times(z.high + 1, y.high) - 1
                    : floors    ? times(z.high + 1, y.low) - 1
                                : times(z.high, y.low);
  x = x & Range{least, most};
  if (z.low > 0) y.high = std::min(y.high, floor_div(x.high, z.low));
  if (x.low >= 0 && z.high >= 0) y.low = std::max(y.low, floor_div(x.low, z.high + 1) + 1);
  return x.empty() || y.empty() ? Box{} : c;
}

inline Box narrow_quotient(const Box& box, bool floors) {
  const Box above = narrow_positive_quotient({box.x, positive(box.y), box.z}, floors);
  const Box below = narrow_positive_quotient({-box.x, positive(-box.y), box.z}, floors);
  return {above.x | -below.x, above.y | -below.y, above.z | below.z};
}

inline Range remainders(Range x, Range y, bool floors) {
  const Range zero{0, 0};
  if (!floors) return (x | zero) & Range{1 - y.reach(), y.reach() - 1};
  const Range any{std::min<Wide>(y.low + 1, 0), std::max<Wide>(y.high - 1, 0)};
  return (x.low >= 0 && y.low > 0) || (x.high <= 0 && y.high < 0) ? any & (x | zero) : any;
}

inline Wide raised(Wide base, Wide exponent) {
  if (exponent == 0) return 1;
  if (magnitude(base) <= 1) return exponent % 2 ? base : base * base;
  Wide result = 1;
  for (Wide i = 0; i < exponent && magnitude(result) < kWideInfinity; ++i) {
    result = times(result, magnitude(base));
  }
  return base < 0 && exponent % 2 ? -result : result;
}

// The greatest n, from 0 on, at which the growing `function` is at most `limit`.
template <class Function>
Wide last_within(Wide limit, Wide most, Function function) {
  Wide least = 0;
  while (least < most) {
    const Wide middle = (least + most + 1) >> 1;
    function(middle) <= limit ? void(least = middle) : void(most = middle - 1);
  }
  return least;
}

inline Wide floor_root(Wide value, Int exponent);
inline Wide ceil_root(Wide value, Int exponent) { return -floor_root(-value, exponent); }

inline Wide floor_root(Wide value, Int exponent) {
  if (exponent == 1 || magnitude(value) >= kWideInfinity) return value;
  if (value < 0) return -floor_root(-value - 1, exponent) - 1;
  const Wide most = Wide{2} << std::bit_width(uint64_t(value)) / exponent;
  return last_within(value, most, [&](Wide root) { return raised(root, exponent); });
}

inline Int logarithm(Wide value, Wide base) {
  return Int(last_within(value, 64, [&](Wide k) { return raised(base, k); }));
}

}  // namespace ariane::fd
