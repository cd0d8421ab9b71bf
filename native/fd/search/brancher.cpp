#include "fd/search/brancher.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ariane::fd {

Brancher::Brancher(const Store& store, std::vector<Branching> branchings,
                   std::optional<uint64_t> seed)
    : store_(store),
      branchings_(std::move(branchings)),
      random_(seed.value_or(0)),
      seeded_(seed.has_value()),
      by_chance_(seeded_),
      homes_(store.variable_count(), UINT32_MAX),
      preferred_(store.variable_count()) {
  for (uint32_t v = 0; v < store.variable_count(); ++v) {
    degrees_.push_back(store.degree(View::of(v)));
    weights_.push_back(degrees_.back() + 0.01);
  }
  for (uint32_t b = 0; b < branchings_.size(); ++b) {
    Views& xs = branchings_[b].variables;
    const Select select = branchings_[b].select;
    std::erase_if(xs, [&](View x) {
      return store.fixed(x) || homes_[x.variable()] <= b || (homes_[x.variable()] = b, false);
    });
    weighs_ |= !xs.empty() && (select == Select::kAuto || select == Select::kDomWdeg);
    if (!seeded_ || select != Select::kAuto) continue;
    for (size_t i = xs.size(); i > 1; --i) std::swap(xs[i - 1], xs[random_.below(i)]);
  }
}

std::optional<Decision> Brancher::decide(Cursor& cursor, Stop& stop) {
  for (; cursor.branching < branchings_.size(); ++cursor.branching, cursor.first = 0) {
    const Branching& branching = branchings_[cursor.branching];
    const Views& xs = branching.variables;
    while (cursor.first < xs.size() && store_.fixed(xs[cursor.first])) ++cursor.first;
    if (cursor.first == xs.size()) continue;
    const View x = select(branching, std::span(xs).subspan(cursor.first));
    ticks_ += uint64_t(work_ / 4);
    stop.tick(std::exchange(work_, 0) / 4);
    return choose(x, branching.value);
  }
  return std::nullopt;
}

// The first of the unfixed views with the lowest score, among the first `window` of them.
template <class Score>
View Brancher::lowest(std::span<const View> open, Score score, size_t window) {
  View best = open[0];
  auto best_score = score(best);
  for (const View x : open.subspan(1)) {
    ++work_;
    if (store_.fixed(x)) continue;
    if (const auto own = score(x); own < best_score) best = x, best_score = own;
    if (!--window) break;
  }
  return best;
}

View Brancher::smallest_domain(std::span<const View> open) {
  const View* best = open.data();
  uint64_t fewest = std::numeric_limits<uint64_t>::max();
  for (const View& x : open) {
    const uint64_t others = store_.size(x) - 2;  // wraps round for a fixed view
    if (others < fewest) best = &x, fewest = others;
    if (!fewest) break;
  }
  work_ += Int(open.size());
  return *best;
}

View Brancher::select(const Branching& branching, std::span<const View> open) {
  const auto size = [&](View x) { return store_.size(x); };
  const auto degree = [&](View x) { return -Int{degrees_[x.variable()]}; };
  const auto weighted = [&](View x) { return double(size(x)) / weights_[x.variable()]; };
  switch (branching.select) {
    case Select::kInputOrder:
      return open[0];
    case Select::kFirstFail:
      return smallest_domain(open);
    case Select::kAntiFirstFail:
      return lowest(open, [&](View x) { return ~size(x); });
    case Select::kSmallest:
      return lowest(open, [&](View x) { return store_.min(x); });
    case Select::kLargest:
      return lowest(open, [&](View x) { return -store_.max(x); });
    case Select::kOccurrence:
      return lowest(open, degree);
    case Select::kMostConstrained:
      return lowest(open, [&](View x) { return std::pair(size(x), degree(x)); });
    case Select::kMaxRegret:
      return lowest(open, [&](View x) {
        return ~distance(store_.min(x), store_.next(x, store_.min(x) + 1));
      });
    case Select::kRandom:
      return lowest(open, [&](View) { return random_.next(); });
    case Select::kDomWdeg:
      return lowest(open, weighted);
    case Select::kAuto:
      break;
  }
  if (last_conflict_ && !store_.fixed(*last_conflict_) &&
      &branchings_[homes_[last_conflict_->variable()]] == &branching) {
    return *last_conflict_;
  }
  // A large model that gives no trouble is not scanned whole at every step.
  // Fixed views count a little too, or one poor view in front would keep them all in the scan.
  const size_t window = size_t(1024 + 16 * failures_);
  return lowest(open.first(std::min(open.size(), 8 * window)), weighted, window);
}

Int Brancher::nth_value(View x, uint64_t n) const {
  thread_local Intervals domain;
  store_.intervals(x, domain);
  for (const auto [low, high] : domain) {
    if (n <= distance(low, high)) return Int(uint64_t(low) + n);
    n -= distance(low, high) + 1;
  }
  return store_.max(x);
}

Decision Brancher::choose(View x, Value value) {
  const Int low = store_.min(x), high = store_.max(x);
  const Int middle = low + Int(distance(low, high) / 2);
  switch (value) {
    case Value::kMin:
      return {x, low, false};
    case Value::kMax:
      return {x, high, false};
    case Value::kMiddle: {
      const Int below = -store_.next(-x, -middle), above = store_.next(x, middle + 1);
      return {x, distance(low, below) >= distance(above, high) ? below : above, false};
    }
    case Value::kMedian:
      return {x, nth_value(x, (store_.size(x) - 1) / 2), false};
    case Value::kRandom:
      return {x, nth_value(x, random_.below(store_.size(x))), false};
    case Value::kSplit:
      return {x, middle, true};
    case Value::kReverseSplit:
      return {-x, -middle - 1, true};
    case Value::kRandomSplit:
      return choose(x, random_.below(2) ? Value::kSplit : Value::kReverseSplit);
    case Value::kFirstInterval: {
      Intervals domain;
      store_.intervals(x, domain);
      return {x, domain.size() > 1 ? domain[0].high : middle, true};
    }
    case Value::kAboveMin:
      return {-x, -low - 1, true};
    case Value::kBelowMax:
      return {x, high - 1, true};
    case Value::kAuto:
      break;
  }
  const std::optional<Int> preferred = preferred_[x.variable()];
  if (preferred && store_.contains(x, x.outer(*preferred))) {
    return {x, x.outer(*preferred), false};
  }
  constexpr uint64_t kWidestToList = 256;
  if (!store_.has_holes(x) && distance(low, high) > kWidestToList) {
    const bool upwards = preferred ? x.outer(*preferred) > middle : by_chance_ && random_.below(2);
    return choose(x, upwards ? Value::kReverseSplit : Value::kSplit);
  }
  if (store_.size(x) > 16 * kWidestToList) return choose(x, Value::kSplit);
  return choose(x, by_chance_ && !preferred ? Value::kRandom : Value::kMin);
}

void Brancher::blame(const Decision& decision) {
  if (!weighs_) return;
  ++failures_;
  const uint32_t decided = decision.x.variable();
  if (homes_[decided] != UINT32_MAX) last_conflict_ = decision.x;
  weights_[decided] += bump_;
  if (const Propagator* culprit = store_.culprit()) {
    const double share = 2 * bump_ / std::max(2u, store_.scope_size(*culprit));
    store_.each_in_scope(*culprit, [&](uint32_t v) { weights_[v] += share; });
  }
}

void Brancher::prefer_current_values() {
  for (uint32_t v = 0; v < preferred_.size(); ++v) preferred_[v] = store_.min(View::of(v));
}

// Recent failures count for more, and every other run tries its values by chance.
void Brancher::restarted() {
  last_conflict_.reset();
  by_chance_ = !by_chance_;
  if ((bump_ *= 1.1) < 1e50) return;
  for (double& weight : weights_) weight = weight / bump_ + 1e-9;
  bump_ = 1;
}

}  // namespace ariane::fd
