#include "fd/propagators/hall_intervals.hpp"

#include <utility>

namespace ariane::fd {
namespace {

Intervals::iterator first_reaching(Intervals& set, Int value) {
  if (set.size() <= 16) {
    return set.begin() +
           std::count_if(set.begin(), set.end(), [=](Interval i) { return i.high < value; });
  }
  return std::partition_point(set.begin(), set.end(), [=](Interval i) { return i.high < value; });
}

// The order of the last run is nearly right, which is where insertion does well.
void sort_by_maximum(const Store& store, std::vector<std::pair<Int, View>>& order) {
  for (auto& [high, x] : order) high = store.max(x);
  size_t moves = 0;
  for (size_t i = 1; i < order.size() && moves < 8 * order.size(); ++i) {
    const auto item = order[i];
    size_t j = i;
    for (; j && order[j - 1].first > item.first; --j, ++moves) order[j] = order[j - 1];
    order[j] = item;
  }
  if (moves >= 8 * order.size()) std::sort(order.begin(), order.end());
}

// Values from 0 to 64 * kWords - 1.
template <int kWords>
struct Bits {
  uint64_t words[kWords] = {};

  static int word(int value) { return kWords == 1 ? 0 : value >> 6; }

  bool has(int value) const { return words[word(value)] >> (value & 63) & 1; }
  void add_if(bool wanted, int value) { words[word(value)] |= uint64_t{wanted} << (value & 63); }

  // The least value missing from `value` on; 64 * kWords if there is none.
  int first_missing(int value) const {
    int w = word(value);
    uint64_t missing = ~words[w] & ~uint64_t{0} << (value & 63);
    while (!missing && w + 1 < kWords) missing = ~words[++w];
    return 64 * w + std::countr_zero(missing);
  }

  // Adds the run of `other` that ends at `value`, if there is one.
  void add_run(const Bits& other, int value) {
    for (int w = word(value), last = value & 63; w >= 0; --w, last = 63) {
      const uint64_t missing = ~other.words[w] & bits_up_to(last);
      words[w] |= bits_up_to(last) & ~(missing ? bits_up_to(std::bit_width(missing) - 1) : 0);
      if (missing) return;
    }
  }

  Bits mirrored() const {
    Bits other;
    for (int w = 0; w < kWords; ++w) other.words[kWords - 1 - w] = reversed(words[w]);
    return other;
  }
};

struct Span {
  uint8_t low, high;
  uint16_t index;
};

// `raise(span, bound)` is told of each minimum that lies in a Hall interval.
template <int kWords, class Raise>
bool raise_minima(std::span<const Span> spans, Bits<kWords> taken, Raise raise) {
  // Sorts by counting. Only the maxima that occur are visited.
  Bits<kWords> maxima, closed;
  uint16_t places[64 * kWords] = {};
  for (const Span span : spans) maxima.add_if(true, span.high), ++places[span.high];
  for (int w = 0, total = 0; w < kWords; ++w) {
    for (uint64_t rest = maxima.words[w]; rest; rest &= rest - 1) {
      uint16_t& place = places[64 * w + std::countr_zero(rest)];
      total += std::exchange(place, uint16_t(total));
    }
  }
  Span sorted[64 * kWords];
  for (const Span span : spans) sorted[places[span.high]++] = span;

  for (const Span span : std::span(sorted, spans.size())) {
    const int value = taken.first_missing(span.low);
    if (value > span.high) return false;
    if (closed.has(span.low) && !raise(span, closed.first_missing(span.low))) return false;
    taken.add_if(true, value);
    if (taken.has(span.high)) closed.add_run(taken, span.high);
  }
  return true;
}

}  // namespace

HallIntervals::HallIntervals(const Views& xs) : xs_(xs) {
  for (const View x : xs) rising_.push_back({0, x}), falling_.push_back({0, -x});
}

bool HallIntervals::filter(Store& store) {
  Int low = kInfinity, high = -kInfinity;
  for (const View x : xs_) low = std::min(low, store.min(x)), high = std::max(high, store.max(x));
  if (distance(low, high) >= 256) {
    return filter_intervals(store, rising_) && filter_intervals(store, falling_);
  }
  if (Int(xs_.size()) > high - low + 1) return false;
  store.tick(Int(xs_.size()));
  return high - low < 64 ? filter_bits<1>(store, low) : filter_bits<4>(store, low);
}

template <int kWords>
bool HallIntervals::filter_bits(Store& store, Int base) {
  constexpr int kLast = 64 * kWords - 1;
  Bits<kWords> used;
  Span all[64 * kWords];
  size_t open = 0;
  for (uint16_t i = 0; i < xs_.size(); ++i) {
    const uint8_t low = uint8_t(store.min(xs_[i]) - base), high = uint8_t(store.max(xs_[i]) - base);
    all[open] = {low, high, i};
    used.add_if(low == high, low);
    open += low != high;
  }
  const std::span<Span> spans(all, open);
  const auto raise = [&](Span span, int bound) {
    return store.set_min(xs_[span.index], base + bound);
  };
  const auto lower = [&](Span span, int bound) {
    return store.set_max(xs_[span.index], base + kLast - bound);
  };
  if (!raise_minima(spans, used, raise)) return false;
  for (Span& span : spans)
    span = {uint8_t(kLast - span.high), uint8_t(kLast - span.low), span.index};
  return raise_minima(spans, used.mirrored(), lower);
}

bool HallIntervals::filter_intervals(Store& store, Order& order) {
  sort_by_maximum(store, order);
  taken_.clear();
  closed_.clear();
  for (const auto& [high, x] : order) {
    if (store.tick(4 + Int(taken_.size()) / 32)) return false;
    const Int low = store.min(x);
    const auto hall = first_reaching(closed_, low);
    if (hall != closed_.end() && hall->low <= low && !store.set_min(x, hall->high + 1)) {
      return false;
    }
    auto run = first_reaching(taken_, low - 1);
    if (run != taken_.end() && run->low <= low) {
      ++run->high;
    } else {
      run = taken_.insert(run, {low, low});
    }
    if (run->high > high) return false;
    if (run + 1 != taken_.end() && run[1].low == run->high + 1) {
      run->high = run[1].high;
      taken_.erase(run + 1);
    }
    if (taken_.back().high < high) continue;
    while (!closed_.empty() && closed_.back().low >= taken_.back().low) closed_.pop_back();
    closed_.push_back(taken_.back());
  }
  return true;
}

}  // namespace ariane::fd
