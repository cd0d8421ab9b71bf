#include "fd/holes.hpp"

#include <bit>

namespace ariane::fd {

Holes::Holes(Interval bounds, uint64_t epoch) : base(bounds.low), epoch(epoch) {
  const uint64_t span = distance(bounds.low, bounds.high);
  if (span < kWidestBitSet) present.assign(span / 64 + 1, ~uint64_t{0});
}

Intervals::const_iterator Holes::first_gap_reaching(Int value) const {
  return std::partition_point(gaps.begin(), gaps.end(), [=](Interval g) { return g.high < value; });
}

const Interval* Holes::gap_at(Int value) const {
  const auto gap = first_gap_reaching(value);
  return gap != gaps.end() && gap->low <= value ? &*gap : nullptr;
}

uint64_t Holes::word_at(Int value) const {
  if (present.empty()) {
    uint64_t bits = ~uint64_t{0};
    for (auto gap = first_gap_reaching(value); gap != gaps.end() && gap->low < value + 64; ++gap) {
      const Int first = std::max(gap->low, value), last = std::min(gap->high, value + 63);
      bits &= ~(bits_up_to(last - first) << (first - value));
    }
    return bits;
  }
  const size_t word = size_t(value - base) / 64, skipped = size_t(value - base) % 64;
  const uint64_t next = word + 1 < present.size() ? present[word + 1] : 0;
  return present[word] >> skipped | next << 1 << (63 - skipped);
}

Int Holes::at_or_after(Int value) const {
  if (present.empty()) {
    const Interval* gap = gap_at(value);
    return gap ? gap->high + 1 : value;
  }
  Int word = (value - base) >> 6;
  uint64_t bits = present[word] & ~uint64_t{0} << ((value - base) & 63);
  while (!bits) bits = present[++word];
  return base + 64 * word + std::countr_zero(bits);
}

Int Holes::at_or_before(Int value) const {
  if (present.empty()) {
    const Interval* gap = gap_at(value);
    return gap ? gap->low - 1 : value;
  }
  Int word = (value - base) >> 6;
  uint64_t bits = present[word] & bits_up_to((value - base) & 63);
  while (!bits) bits = present[--word];
  return base + 64 * word + 63 - std::countl_zero(bits);
}

Int Holes::hole_after(Int value, Int limit) const {
  if (present.empty()) {
    const auto gap = first_gap_reaching(value);
    return gap == gaps.end() ? limit + 1 : gap->low;
  }
  Int word = (value - base) >> 6;
  uint64_t bits = ~present[word] & ~uint64_t{0} << ((value - base) & 63);
  while (!bits && word < (limit - base) >> 6) bits = ~present[++word];
  return base + 64 * word + std::countr_zero(bits);
}

uint64_t Holes::count(Interval range) const {
  if (present.empty()) {
    uint64_t total = distance(range.low, range.high) + 1;
    for (auto gap = first_gap_reaching(range.low); gap != gaps.end() && gap->low < range.high;
         ++gap) {
      total -= distance(gap->low, gap->high) + 1;
    }
    return total;
  }
  const Int first = range.low - base, last = range.high - base;
  uint64_t total = 0;
  for (Int word = first >> 6; word <= last >> 6; ++word) {
    uint64_t bits = present[word];
    if (word == first >> 6) bits &= ~uint64_t{0} << (first & 63);
    if (word == last >> 6) bits &= bits_up_to(last & 63);
    total += count_bits(bits);
  }
  return total;
}

void Holes::add_gap(Interval gap, Stack<Edit>* trail) {
  const uint32_t place = uint32_t(first_gap_reaching(gap.low - 1) - gaps.begin());
  auto last = gaps.begin() + place;
  for (; last != gaps.end() && last->low <= gap.high + 1; ++last) {
    gap = {std::min(gap.low, last->low), std::max(gap.high, last->high)};
  }
  if (trail) {
    const size_t edits = size_t(last - gaps.begin()) - place + 1;
    while (trail->capacity() - trail->size() < edits) trail->grow();
    for (size_t i = 1; i < edits; ++i) trail->push({this, gaps[place + i - 1], place, false});
  }
  gaps.insert(gaps.erase(gaps.begin() + place, last), gap);
  if (trail) trail->push({this, gap, place, true});
}

void Holes::Edit::undo() const {
  const auto at = holes->gaps.begin() + place;
  came ? holes->gaps.erase(at) : holes->gaps.insert(at, gap);
}

}  // namespace ariane::fd
