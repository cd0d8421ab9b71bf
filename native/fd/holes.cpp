#include "fd/holes.hpp"

#include <bit>

namespace ariane::fd {

Holes::Holes(Interval bounds, uint64_t epoch) : base(bounds.low), epoch(epoch) {
  const uint64_t span = distance(bounds.low, bounds.high);
  if (span < kWidestBitSet) present.assign(span / 64 + 1, ~uint64_t{0});
}

const Interval* Holes::gap_at(Int value) const {
  const size_t i = gaps.first_reaching(value);
  return i < gaps.size() && gaps[i].low <= value ? &gaps[i] : nullptr;
}

uint64_t Holes::word_at(Int value) const {
  if (present.empty()) {
    uint64_t bits = ~uint64_t{0};
    for (size_t i = gaps.first_reaching(value); i < gaps.size() && gaps[i].low < value + 64; ++i) {
      const Int first = std::max(gaps[i].low, value), last = std::min(gaps[i].high, value + 63);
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
    const size_t i = gaps.first_reaching(value);
    return i == gaps.size() ? limit + 1 : gaps[i].low;
  }
  Int word = (value - base) >> 6;
  uint64_t bits = ~present[word] & ~uint64_t{0} << ((value - base) & 63);
  while (!bits && word < (limit - base) >> 6) bits = ~present[++word];
  return base + 64 * word + std::countr_zero(bits);
}

uint64_t Holes::count(Interval range) const {
  if (present.empty()) {
    uint64_t total = distance(range.low, range.high) + 1;
    for (size_t i = gaps.first_reaching(range.low); i < gaps.size(); ++i) {
      if (gaps[i].low >= range.high) break;
      total -= distance(gaps[i].low, gaps[i].high) + 1;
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

size_t Holes::add_gap(Interval gap, Stack<Edit>* trail) {
  const uint32_t place = uint32_t(gaps.first_reaching(gap.low - 1));
  size_t last = place;
  for (; last < gaps.size() && gaps[last].low <= gap.high + 1; ++last) {
    gap = {std::min(gap.low, gaps[last].low), std::max(gap.high, gaps[last].high)};
  }
  const size_t merged = last - place, work = gaps.cost(place) + merged;
  if (trail) {
    while (trail->capacity() - trail->size() <= merged) trail->grow();
    for (size_t i = place; i < last; ++i) trail->push({this, gaps[i], place, false});
  }
  gaps.erase(place, merged);
  gaps.insert(place, gap);
  if (trail) trail->push({this, gap, place, true});
  return work;
}

void Holes::Edit::undo() const {
  came ? holes->gaps.erase(place, 1) : holes->gaps.insert(place, gap);
}

}  // namespace ariane::fd
