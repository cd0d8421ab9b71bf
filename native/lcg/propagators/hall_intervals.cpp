// all_different at bounds strength. An interval that holds as many domains as it has values is
// closed to the others, and those domains are the reason (Downing, Feydy and Stuckey, 2012).
// The values' clauses decide the constraint anyway, so this runs only as often as it pays.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

// Raises minima; a second one, on the opposite views, lowers maxima.
class HallIntervals final : public Propagator {
 public:
  HallIntervals(Engine& e, const Views& xs, bool rewards_bounds) : rewards_bounds_(rewards_bounds) {
    for (const View x : xs) {
      order_.push_back({0, uint32_t(xs_.size())}), xs_.push_back(x);
      if (!e.fixed(x)) e.on_bounds(x, *this);
    }
  }

  bool propagate(Engine& e) override {
    const Int price = kPrice + Int(xs_.size()) / 4;
    if (++credit_ < price && e.level() > 0) return true;
    credit_ = std::max<Int>(credit_ - price, 0);
    e.tick(2 * xs_.size());
    sort_by_maximum(e);
    ends_.resize(size_t(recorded_));
    taken_.clear(), closed_.clear();
    for (const auto& [high, i] : order_) {
      const Int low = e.min(xs_[i]);
      const auto hall = reaching(closed_, low);
      if (hall != closed_.end() && hall->low <= low) {
        ends_.push_back(hall->high), e.set(recorded_, Int(ends_.size()));
        const uint64_t data = uint64_t{ends_.size() - 1} << 32 | i;
        if (!e.post_lazily(at_least(xs_[i], hall->high + 1), *this, data)) return reward(), false;
      }
      take_first_from(low);
      if (taken_.back().high < high) continue;
      while (!closed_.empty() && closed_.back().low >= taken_.back().low) closed_.pop_back();
      closed_.push_back(taken_.back());
    }
    return true;
  }

  // The reason is the shortest Hall interval that has the same end.
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    if (rewards_bounds_) reward();
    const uint32_t raised = uint32_t(inference.data);
    const Int high = ends_[inference.data >> 32], from = e.min_at(xs_[raised], inference.when);
    inside_.clear();
    for (uint32_t i = 0; i < xs_.size(); ++i) {
      if (i == raised || !e.was_true(at_most(xs_[i], high), inference.when)) continue;
      inside_.emplace_back(e.min_at(xs_[i], inference.when), i);
    }
    std::ranges::sort(inside_, std::greater());
    size_t size = fd::distance(from, high) + 1;
    while (inside_[size - 1].first <= high - Int(size)) ++size;
    const Int low = high - Int(size) + 1;
    reason.push_back(at_least(xs_[raised], low));
    for (const auto& [_, i] : std::span(inside_).first(size)) {
      reason.push_back(at_least(xs_[i], low)), reason.push_back(at_most(xs_[i], high));
    }
  }

 private:
  // A run costs credit. Each wake-up earns 1, and a conflict earns kReward. So does a bound that is
  // explained, if `rewards_bounds_`.
  static constexpr Int kPrice = 32, kReward = 256, kMostCredit = 1 << 15;

  void reward() { credit_ = std::min(credit_ + kReward, kMostCredit); }

  static Intervals::iterator reaching(Intervals& set, Int value) {
    return std::ranges::partition_point(set, [=](fd::Interval i) { return i.high < value; });
  }

  void sort_by_maximum(const Engine& e) {
    for (auto& [high, i] : order_) high = e.max(xs_[i]);
    if (!std::ranges::is_sorted(order_)) std::ranges::sort(order_);
  }

  void take_first_from(Int low) {
    auto run = reaching(taken_, low - 1);
    if (run != taken_.end() && run->low <= low) {
      ++run->high;
    } else {
      run = taken_.insert(run, {low, low});
    }
    if (run + 1 != taken_.end() && run[1].low == run->high + 1) {
      run->high = run[1].high;
      taken_.erase(run + 1);
    }
  }

  Views xs_;
  bool rewards_bounds_;
  std::vector<std::pair<Int, uint32_t>> order_, inside_;
  Intervals taken_, closed_;
  std::vector<Int> ends_;  // of the intervals behind the inferences on the trail
  Int recorded_ = 0, credit_ = kMostCredit / 8;
};

}  // namespace

void hall_intervals(Loader& l, const Views& xs, bool rewards_bounds) {
  Engine& e = l.engine;
  Views opposites;
  for (const View x : xs) opposites.push_back(-x);
  e.add<HallIntervals>(Priority::kCostly, xs, rewards_bounds);
  e.add<HallIntervals>(Priority::kCostly, opposites, rewards_bounds);
}

}  // namespace ariane::lcg
