// The integers of the store: 64-bit values, infinite bounds, and wider arithmetic to combine them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#if defined(_MSC_VER) && !defined(__clang__)
#include <__msvc_int128.hpp>
#endif

namespace ariane::fd {

using Int = int64_t;
#if defined(_MSC_VER) && !defined(__clang__)
using Wide = std::_Signed128;
#else
using Wide = __int128;
#endif

// Domains are exact within ±kLargest. An infinite bound is stored as ±kInfinity, which lies so far
// out that a view's offset can neither overflow it nor bring it near a finite value.
inline constexpr Int kLargest = Int{1} << 62;
inline constexpr Int kLargestOffset = Int{1} << 59;
inline constexpr Int kInfinity = kLargest + kLargest / 2;
inline constexpr Wide kWideInfinity = Wide{1} << 125;

constexpr bool is_infinite(Int bound) {
  return bound > kLargest + 2 * kLargestOffset || bound < -kLargest - 2 * kLargestOffset;
}

constexpr Wide widen(Int bound) {
  if (!is_infinite(bound)) return bound;
  return bound > 0 ? kWideInfinity : -kWideInfinity;
}

constexpr Int narrow(Wide bound) { return Int(std::clamp<Wide>(bound, -kInfinity, kInfinity)); }

template <class Number>
constexpr Number magnitude(Number n) {
  return n < 0 ? -n : n;
}

// A product of bounds, infinite if it does not fit.
constexpr Wide times(Wide a, Wide b) {
  const Wide x = magnitude(a), y = magnitude(b);
  if ((x <= kLargest && y <= kLargest) || x == 0 || y <= kWideInfinity / x) return a * b;
  return (a < 0) == (b < 0) ? kWideInfinity : -kWideInfinity;
}

// For a positive divisor. An infinite dividend stays so.
constexpr Wide floor_div(Wide a, Wide b) {
  if (b == 1 || magnitude(a) >= kWideInfinity) return a;
  if (magnitude(a) <= kLargest && b <= kLargest) return Int(a) / Int(b) - (Int(a) % Int(b) < 0);
  return a / b - (a % b < 0);
}

constexpr Wide ceil_div(Wide a, Wide b) { return -floor_div(-a, b); }

// std::popcount is a library call unless the whole build may assume the instruction.
constexpr int count_bits(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return int(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// Bits 0 to `last`.
constexpr uint64_t bits_up_to(uint64_t last) { return ~uint64_t{0} >> (63 - last); }

// high - low, which may exceed an Int.
constexpr uint64_t distance(Int low, Int high) { return uint64_t(high) - uint64_t(low); }

// A set whose bit i stands for from + i, as one whose bit i stands for to + i.
constexpr uint64_t shifted(uint64_t bits, Int from, Int to) {
  if (distance(to, from) < 64) return bits << (from - to);
  return distance(from, to) < 64 ? bits >> (to - from) : 0;
}

constexpr uint64_t reversed(uint64_t bits) {
  const auto swap = [&](int by, uint64_t lower) {
    bits = (bits >> by & lower) | (bits & lower) << by;
  };
  swap(32, 0x00000000ffffffff), swap(16, 0x0000ffff0000ffff), swap(8, 0x00ff00ff00ff00ff);
  swap(4, 0x0f0f0f0f0f0f0f0f), swap(2, 0x3333333333333333), swap(1, 0x5555555555555555);
  return bits;
}

struct Interval {
  Int low, high;
  bool operator==(const Interval&) const = default;
};

// Ascending, and apart from each other.
using Intervals = std::vector<Interval>;

// Adds an interval that starts no earlier than the last one.
inline void extend(Intervals& set, Interval next) {
  if (set.empty() || next.low > set.back().high + 1) return set.push_back(next);
  set.back().high = std::max(set.back().high, next.high);
}

inline Intervals united(Intervals pieces) {
  std::sort(pieces.begin(), pieces.end(), [](Interval a, Interval b) { return a.low < b.low; });
  Intervals set;
  for (Interval piece : pieces) extend(set, piece);
  return set;
}

}  // namespace ariane::fd
