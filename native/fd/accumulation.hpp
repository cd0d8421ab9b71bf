// The numbers of an `accumulate` constraint: how a quantity grows from place to place.
#pragma once

#include <span>

#include "fd/numbers.hpp"

namespace ariane::fd {

// With kNever, a value is the one before plus the amount. With kUntilOpen it is no less than its
// place's opening either, and with kFreely it may be anything more.
enum class Waiting : uint8_t { kNever, kUntilOpen, kFreely };

inline constexpr Int kLargestAmount = Int{1} << 59;

// Each of these numbers lies within ±kLargestAmount.
struct Accumulation {
  std::span<const Int> amounts;  // by the place reached, or by arc and row by row
  std::span<const Int> opens;    // also the value of the depot, and of a place that is skipped
  Int limit;                     // on coming back to the depot
  Waiting waiting;

  bool by_place() const { return amounts.size() == opens.size(); }
  Int amount(size_t from, size_t to) const {
    return amounts[by_place() ? to : from * opens.size() + to];
  }
  // The least value at `to`, given the one at `from`.
  Int after(size_t from, size_t to, Int value) const {
    value += amount(from, to);
    return waiting == Waiting::kNever ? value : std::max(value, opens[to]);
  }
};

}  // namespace ariane::fd
