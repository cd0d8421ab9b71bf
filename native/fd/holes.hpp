// The values missing from a wide domain. What it says outside the domain's bounds means nothing.
#pragma once

#include "fd/gaps.hpp"
#include "fd/stack.hpp"

namespace ariane::fd {

// A bit set or, past kWidestBitSet, a list of gaps. The store trails the changes to either.
struct Holes {
  static constexpr uint64_t kWidestBitSet = 4096;

  Holes(Interval bounds, uint64_t epoch);

  bool contains(Int value) const {
    if (present.empty()) return gap_at(value) != nullptr;
    return !(present[(value - base) >> 6] >> ((value - base) & 63) & 1);
  }

  // Bit i tells whether value + i is no hole. `value` is within the bounds.
  uint64_t word_at(Int value) const;
  // The nearest values of the domain. There must be one: the bound on that side.
  Int at_or_after(Int value) const;
  Int at_or_before(Int value) const;
  // The first hole after `value`, or anything above `limit` if there is none until then.
  Int hole_after(Int value, Int limit) const;
  // How many values of the domain lie between two of its values, these included.
  uint64_t count(Interval range) const;

  // One gap that came, or went, at a place in the list.
  struct Edit {
    Holes* holes;
    Interval gap;
    uint32_t place;
    bool came;

    void undo() const;
  };
  // `trail` may be null. Returns the number of gaps that it had to move or merge.
  size_t add_gap(Interval gap, Stack<Edit>* trail);

  Int base;
  std::vector<uint64_t> present;
  Gaps gaps;
  uint64_t epoch;  // when it was made

 private:
  const Interval* gap_at(Int value) const;
};

}  // namespace ariane::fd
