#include "fd/search/brancher.hpp"

#include <algorithm>
#include <utility>

#include "fd/search/selection.hpp"

namespace ariane::fd {

Brancher::Brancher(const Store& store, std::vector<Branching> branchings,
                   std::optional<uint64_t> seed)
    : store_(store),
      branchings_(std::move(branchings)),
      random_(seed.value_or(0)),
      seeded_(seed.has_value()),
      by_chance_(seeded_),
      branching_of_(store.variable_count(), UINT32_MAX),
      preferred_(store.variable_count()) {
  for (uint32_t v = 0; v < store.variable_count(); ++v) {
    degrees_.push_back(store.degree(View::of(v)));
    weights_.push_back(degrees_.back() + 0.01);
  }
  for (uint32_t b = 0; b < branchings_.size(); ++b) {
    Views& xs = branchings_[b].variables;
    const Select select = branchings_[b].select;
    std::erase_if(xs, [&](View x) {
      return store.fixed(x) || branching_of_[x.variable()] <= b ||
             (branching_of_[x.variable()] = b, false);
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

View Brancher::select(const Branching& branching, std::span<const View> open) {
  const auto degree = [&](const auto& x) { return degrees_[x->variable()]; };
  const auto weighted = [&](View x) { return double(store_.size(x)) / weights_[x.variable()]; };
  const auto by = [&](auto score) {
    return work_ += Int(open.size()), *lowest(store_, open.begin(), open.end(), score);
  };
  if (branching.select == Select::kRandom) return by([&](View) { return random_.next(); });
  if (branching.select == Select::kDomWdeg) return by(weighted);
  if (branching.select == Select::kInputOrder) return open[0];
  if (branching.select != Select::kAuto) {
    work_ += Int(open.size());
    return *select_by_domain(store_, open.begin(), open.end(), branching.select, degree);
  }
  if (last_conflict_ && !store_.fixed(*last_conflict_) &&
      &branchings_[branching_of_[last_conflict_->variable()]] == &branching) {
    return *last_conflict_;
  }
  // A large model that gives no trouble is not scanned whole at every step.
  // Fixed views count a little too, or one poor view in front would keep them all in the scan.
  const size_t window = size_t(1024 + 16 * failures_);
  size_t scanned = open.size();
  if (scanned > window) {
    const size_t most = std::min(open.size(), 8 * window);
    for (size_t unfixed = scanned = 0; scanned < most && unfixed <= window; ++scanned) {
      unfixed += !store_.fixed(open[scanned]);
    }
  }
  open = open.first(scanned);
  return by(weighted);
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
  if (branching_of_[decided] != UINT32_MAX) last_conflict_ = decision.x;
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
