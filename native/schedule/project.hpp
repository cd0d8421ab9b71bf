// A scheduling problem as local search sees it (ariane/cp/portfolio/scheduling/ reads it from a
// flat model): activities that each run in one of their modes, time lags between them, and
// resources. All times and amounts lie within ±2^40.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "common/random.hpp"
#include "common/stop.hpp"

namespace ariane::schedule {

using Int = int64_t;
using Number = uint32_t;
using Order = std::vector<Number>;

inline constexpr Int kFar = Int{1} << 60;
inline constexpr Number kNone = ~Number{0};

// A resource is held from `offset` after the activity's start. `row` is its place in the setups.
struct Use {
  Number resource, row;
  Int offset, duration, demand;
};

struct Mode {
  Int release, deadline;  // of the start
  double cost;
  std::vector<Use> uses;
};

// `to` starts no sooner than the lag after `from` does, whose mode picks the lag.
struct Arc {
  Number from, to;
  std::vector<Int> lags;
};

struct Activity {
  double weight;  // the cost of starting a unit later; 0 or more
  std::vector<Mode> modes;
  std::vector<Number> in, out;  // arcs
};

struct Resource {
  Int capacity;
  Number rows;             // above 0 for a machine whose tasks are simply queued
  std::vector<Int> setup;  // row by row, or empty

  Int gap(Number from, Number to) const {
    return setup.empty() ? 0 : setup[size_t(from) * rows + to];
  }
};

// Every arc leads to a later activity.
struct Project {
  std::vector<Activity> activities;
  std::vector<Arc> arcs;
  std::vector<Resource> resources;

  Number size() const { return Number(activities.size()); }
};

struct Plan {
  std::vector<Int> starts;
  std::vector<Number> modes;
  std::vector<Int> positions;  // across the strip, in a packing
  double lateness = 0, cost = 0;

  bool beats(const Plan& other) const {
    return other.starts.empty() ||
           std::pair(lateness, cost) < std::pair(other.lateness, other.cost);
  }
};

inline void score(const Project& project, Plan& plan) {
  plan.lateness = plan.cost = 0;
  for (Number a = 0; a < project.size(); ++a) {
    const Mode& mode = project.activities[a].modes[plan.modes[a]];
    plan.lateness += double(std::max<Int>(plan.starts[a] - mode.deadline, 0));
    plan.cost += mode.cost + project.activities[a].weight * double(plan.starts[a]);
  }
}

// A search that can be paused. Its work is counted in steps of about 10 ns.
class Search {
 public:
  Search(const Project& project, uint64_t seed) : project_(project), random_(seed) {}
  virtual ~Search() = default;

  // Returns the work that it did.
  uint64_t run(Stop& stop, uint64_t work) {
    stop_ = &stop;
    const uint64_t before = work_;
    while (work_ - before < work && !stop.requested()) step();
    stop_ = nullptr;
    return work_ - before;
  }
  // Goes on from a plan that was found elsewhere, and scored.
  virtual void adopt(const Plan& plan) = 0;
  const Plan& best() const { return best_; }

  // Returns true if the search must stop.
  bool tick(uint64_t work) { return work_ += work, stop_ && stop_->tick(int64_t(work)); }

 protected:
  virtual void step() = 0;

  Number below(size_t bound) { return Number(random_.below(bound)); }
  double uniform() { return double(random_.next() >> 11 | 1) / double(uint64_t{1} << 53); }

  const Project& project_;
  Plan best_;

 private:
  Random random_;
  Stop* stop_ = nullptr;
  uint64_t work_ = 0;
};

}  // namespace ariane::schedule
