// The search for a proof first asks for a cost near the bound. So tight a limit fixes most columns
// by their reduced costs; refuting it raises the bound, and a solution under it is nearly the best.
// Each limit is chosen to take a few times the work of the last.
#pragma once

#include <cmath>

#include "lcg/engine.hpp"

namespace ariane::lcg::relaxation {

class ObjectiveProbing {
 public:
  // At the root. `spent` is the work that has gone into proofs so far.
  std::optional<Atom> limit(const Engine& e, View objective, Int unit, uint64_t spent) {
    const Int low = e.min(objective), high = e.max(objective);
    const double gap = double(high) - double(low);
    if (!limit_ || low > *limit_) {
      const double work = double(spent - std::exchange(spent_before_, spent));
      if (limit_ && work < kEasy)
        step_ *= 1.6;
      else if (limit_)
        step_ *= std::clamp(kGrowth * last_work_ / work, 0.5, 1.5);
      else
        step_ = std::min(gap / 16, std::abs(double(low)) / 2000);
      step_ = std::max(step_, double(unit)), last_work_ = std::max(work, kEasy / kGrowth);
      limit_ = fd::narrow(Wide{low} + Int(std::min(step_, 1e18)) - 1);
    }
    // A limit near the incumbent's cost would only repeat the ordinary search.
    if (double(high) - double(*limit_) < std::max(step_ - 1, 0.5)) return std::nullopt;
    return at_most(objective, *limit_);
  }

 private:
  static constexpr double kEasy = 300'000, kGrowth = 3;

  std::optional<Int> limit_;
  double step_ = 0, last_work_ = 0;
  uint64_t spent_before_ = 0;
};

}  // namespace ariane::lcg::relaxation
