// The store's reading and narrowing of domains.
#include <limits>
#include <utility>

#include "fd/store.hpp"

namespace ariane::fd {

inline void Store::save(Variable& v) {
  domain_trail_.make_room();
  domain_trail_.push_if(v.epoch != epoch_, v);
  v.epoch = epoch_;
}

inline void Store::notify(Variable& v, uint32_t events) {
  ++changes_;
  v.pruner = running_;
  fixed_.push_if(events & kFixed, v.number);
  for (const Watch& watch : v.watches) {
    queue_.wake(*watch.block, watch.members & (0 - uint64_t{(watch.events & events) != 0}));
  }
}

// `bits` is a strict subset of the domain's.
bool Store::keep_bits(Variable& v, uint64_t bits) {
  if (!bits) return false;
  save(v);
  const int skipped = std::countr_zero(bits);
  const Int minus_max = -(v.low[0] + 63 - std::countl_zero(bits));
  bits >>= skipped;
  const uint32_t events =
      kDomain | (skipped != 0) * kMin | (minus_max != v.low[1]) * kMax | (bits == 1) * kFixed;
  v.low[0] += skipped;
  v.low[1] = minus_max;
  v.bits = bits;
  notify(v, events);
  return true;
}

bool Store::raise(Variable& v, int side, Int bound) {
  if (!v.bits) return raise_wide(v, side, bound);
  if (bound > -v.low[side ^ 1]) return false;
  const uint64_t kept = side ? bits_up_to(-bound - v.low[0]) : ~uint64_t{0} << (bound - v.low[0]);
  return keep_bits(v, v.bits & kept);
}

bool Store::raise_wide(Variable& v, int side, Int bound) {
  if (bound < -kLargest) return true;
  const Int far = -v.low[side ^ 1];
  if (far == kInfinity) {
    bound = std::min(bound, kLargest + 1);
    if (bound == v.low[side]) return true;
  } else if (bound > far) {
    return false;
  }
  if (v.holes) bound = side ? -v.holes->at_or_before(-bound) : v.holes->at_or_after(bound);
  save(v);
  v.low[side] = bound;
  if (bound > kLargest) outgrown_.push_back(v.number);
  if (const uint64_t span = distance(bound, far); span < 64) {
    v.bits = bits_up_to(span) & (v.holes ? v.holes->word_at(v.low[0]) : ~uint64_t{0});
    v.holes = nullptr;
  }
  if (far == kInfinity && creeping(v)) return true;
  notify(v, kDomain | (side ? kMax : kMin) | (v.bits == 1) * kFixed);
  return true;
}

// X > Y and Y > X would push a bound towards infinity for ever, so past a few moves in one round
// of propagation it moves in silence. Nothing is lost: fixing the variable wakes everyone.
bool Store::creeping(Variable& v) {
  constexpr uint32_t kMovesPerRound = 32;
  const uint32_t round = round_ & 0xffffff;
  if (v.creep_round != round) v.creep_round = round, v.creeps = 0;
  if (running_ == kCaller) return false;
  if (v.creeps == kMovesPerRound) return true;
  return ++v.creeps, false;
}

bool Store::remove(View x, Interval values) {
  const Int a = x.inner(values.low), b = x.inner(values.high);
  return values.low > values.high || remove_inner(at(x), {std::min(a, b), std::max(a, b)});
}

bool Store::remove_inner(Variable& v, Interval values) {
  const Int low = v.low[0], high = -v.low[1];
  if (values.high < std::max(low, -kLargest) || values.low > std::min(high, kLargest)) return true;
  const View x = View::of(v.number);
  const auto reaches = [](Int end, Int bound) {
    return bound == kInfinity ? is_infinite(end) && end > 0 : end >= bound;
  };
  const bool from_min = reaches(-values.low, -low), to_max = reaches(values.high, high);
  if (from_min) return !to_max && set_min(x, values.high + 1);
  if (to_max) return set_max(x, values.low - 1);
  values = {std::max(values.low, -kLargest), std::min(values.high, kLargest)};
  if (next(x, values.low) > values.high) return true;
  if (v.bits) {
    const uint64_t gone = bits_up_to(values.high - values.low) << (values.low - low);
    return keep_bits(v, v.bits & ~gone);
  }
  punch(v, values);
  if (bounded(x) || !creeping(v)) notify(v, kDomain);
  // A propagator that makes holes by the million gives up here when it is told to stop.
  return !propagating_ || !tick(2 + std::exchange(untold_work_, 0));
}

void Store::punch(Variable& v, Interval values) {
  save(v);
  if (!v.holes) {
    holes_.push_back(std::make_unique<Holes>(Interval{v.low[0], -v.low[1]}, epoch_));
    v.holes = holes_.back().get();
  }
  Holes& holes = *v.holes;
  if (holes.present.empty()) {
    untold_work_ += Int(holes.add_gap(values, holes.epoch == epoch_ ? nullptr : &gap_trail_) / 8);
    return;
  }
  const Int first = values.low - holes.base, last = values.high - holes.base;
  for (Int word = first >> 6; word <= last >> 6; ++word) {
    uint64_t gone = word == first >> 6 ? ~uint64_t{0} << (first & 63) : ~uint64_t{0};
    if (word == last >> 6) gone &= bits_up_to(last & 63);
    set(holes.present[word], holes.present[word] & ~gone);
  }
}

bool Store::intersect(View x, std::span<const Interval> set) {
  if (set.empty() || !set_min(x, set.front().low) || !set_max(x, set.back().high)) return false;
  auto piece =
      std::partition_point(set.begin(), set.end() - 1, [&](Interval i) { return i.high < min(x); });
  if (piece != set.begin()) --piece;
  for (; piece + 1 != set.end() && piece->high < max(x); ++piece) {
    if (!remove(x, Interval{piece->high + 1, piece[1].low - 1})) return false;
  }
  return true;
}

bool Store::slow_keep(View x, Int base, uint64_t bits) {
  if (small(x)) {
    Variable& v = at(x);
    const uint64_t kept = v.bits & shifted(reversed(bits), x.inner(base + 63), v.low[0]);
    return kept == v.bits || keep_bits(v, kept);
  }
  if (!bits || !set_min(x, base + std::countr_zero(bits)) ||
      !set_max(x, base + 63 - std::countl_zero(bits))) {
    return false;
  }
  if (small(x)) return keep(x, base, bits);
  for (uint64_t gone = mask(x, base) & ~bits; gone; gone &= gone - 1) {
    if (!remove(x, base + std::countr_zero(gone))) return false;
  }
  return true;
}

uint64_t Store::slow_mask(View x, Int base) const {
  if (small(x)) return shifted(reversed(at(x).bits), max(x) - 63, base);
  const Int low = std::max(min(x), base), high = std::min(max(x), base + 63);
  if (low > high) return 0;
  const uint64_t within = bits_up_to(high - low);
  const Holes* const holes = at(x).holes;
  if (!holes) return within << (low - base);
  const uint64_t bits = x.negated() ? reversed(holes->word_at(x.inner(high))) >> (63 - (high - low))
                                    : holes->word_at(x.inner(low));
  return (bits & within) << (low - base);
}

uint64_t Store::wide_size(const Variable& v) const {
  if (!bounded(View::of(v.number))) return std::numeric_limits<uint64_t>::max();
  if (v.holes) untold_work_ += Int(v.holes->gaps.size() / 8);
  return v.holes ? v.holes->count({v.low[0], -v.low[1]}) : distance(v.low[0], -v.low[1]) + 1;
}

Int Store::next(View x, Int from) const {
  if (from <= min(x)) return min(x);
  const Variable& v = at(x);
  const Int inner = x.inner(from);
  if (v.bits) {
    const Int bit = inner - v.low[0];
    return from +
           (x.negated() ? std::countl_zero(v.bits << (63 - bit)) : std::countr_zero(v.bits >> bit));
  }
  if (!v.holes) return from;
  return x.outer(x.negated() ? v.holes->at_or_before(inner) : v.holes->at_or_after(inner));
}

void Store::intervals(View x, Intervals& domain) const {
  domain.clear();
  const Variable& v = at(x);
  const Int high = -v.low[1];
  for (Int start = v.low[0], end;; start = next(View::of(v.number), end + 1)) {
    if (v.bits) {
      end = start + std::countr_one(v.bits >> (start - v.low[0])) - 1;
    } else {
      end = v.holes ? std::min(v.holes->hole_after(start, high) - 1, high) : high;
    }
    const Int a = x.outer(start), b = x.outer(end);
    domain.push_back({std::min(a, b), std::max(a, b)});
    if (end == high) break;
  }
  untold_work_ += Int(domain.size());
  if (x.negated()) std::reverse(domain.begin(), domain.end());
}

}  // namespace ariane::fd
