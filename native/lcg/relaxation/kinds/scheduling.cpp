// Cuts on start times (Queyranne, 1993). The tasks of a set cannot all start early: the mean time
// of their work is no sooner than if they kept the resource full from their earliest start.
#include <bit>
#include <cmath>

#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr size_t kMostReleases = 12;
constexpr Int kMostEnergy = Int{1} << 28;

struct Work {
  Operand start;
  Int release, size, energy;
};

class StartTimeCuts final : public Separator {
 public:
  StartTimeCuts(std::vector<Work> tasks, Int capacity)
      : tasks_(std::move(tasks)), capacity_(capacity) {
    for (const Work& task : tasks_) releases_.push_back(task.release);
    std::ranges::sort(releases_);
    releases_.erase(std::unique(releases_.begin(), releases_.end()), releases_.end());
  }

  void separate(Cuts& cuts) override {
    const auto middle = [&](const Work& t) { return cuts.value(t.start) + double(t.size) / 2; };
    std::ranges::stable_sort(tasks_, {}, middle);
    const size_t stride = 1 + releases_.size() / kMostReleases;
    for (size_t at = 0; at < releases_.size(); at += stride) {
      if (cuts.tick(16 * tasks_.size())) return;
      // The most violated set is a prefix. One cut is added for each power of two of the set's
      // size, which saves rounds.
      const Int release = releases_[at];
      double energy = 0, moment = 0, norm = 0, deepest = 0;
      size_t members = 0, best = 0;
      for (size_t i = 0; i < tasks_.size(); ++i) {
        const Work& task = tasks_[i];
        if (task.release >= release) {
          const double own = double(task.energy);
          energy += own, moment += own * (middle(task) - double(release)), norm += own * own;
          const double depth = (energy * energy / double(2 * capacity_) - moment) / std::sqrt(norm);
          if (++members > 1 && depth > deepest) deepest = depth, best = i + 1;
        }
        const bool is_due = task.release >= release && members > 2 && std::has_single_bit(members);
        if (best == 0 || !(is_due || i + 1 == tasks_.size())) continue;
        cut(cuts, release, best);
        deepest = 0, best = 0;
      }
    }
  }

 private:
  void cut(Cuts& cuts, Int release, size_t prefix) const {
    Sum sum;
    Wide energy = 0, spread = 0;
    for (const Work& task : std::span(tasks_).first(prefix)) {
      if (task.release < release) continue;
      sum.add(task.energy, task.start);
      energy += task.energy, spread += Wide{task.energy} * task.size;
    }
    const Wide least = fd::ceil_div(energy * energy - capacity_ * spread, 2 * Wide{capacity_});
    cuts.at_least(sum, release * energy + least);
  }

  std::vector<Work> tasks_;
  std::vector<Int> releases_;
  const Int capacity_;
};

// With no demands, each task needs all of the resource.
void relax(Linearizer& r, flat::Numbers intervals, flat::Numbers demands, Int capacity) {
  const auto& objective = r.loader.model.objective;
  // A makespan is better bounded by propagation.
  if (!objective || objective->terms.size() <= 2 || capacity <= 0 || capacity > kMostEnergy) return;
  std::vector<Work> tasks;
  for (size_t i = 0; i < intervals.size(); ++i) {
    const flat::Interval& task = r.loader.model.intervals[size_t(intervals[i])];
    const auto [release, latest] = r.loader.bounds(task.start);
    const Int size = r.loader.bounds(task.size).low;
    const Int demand = demands.empty() ? 1 : r.loader.bounds(Handle(demands[i])).low;
    if (r.loader.bounds(task.presence).low < 1 || size <= 0 || demand <= 0) continue;
    if (Wide{size} * demand > kMostEnergy || fd::magnitude(release) > kLargestBound) continue;
    if (release < latest) tasks.push_back({r.handle(task.start), release, size, size * demand});
  }
  if (tasks.size() > 2)
    r.add_separator(std::make_unique<StartTimeCuts>(std::move(tasks), capacity));
}

const Linearization no_overlap("no_overlap", [](Linearizer& r, const flat::Constraint& c) {
  relax(r, c.numbers(0), {}, 1);
});

const Linearization cumulative("cumulative", [](Linearizer& r, const flat::Constraint& c) {
  relax(r, c.numbers(0), c.numbers(1), r.loader.bounds(c.handle(2)).high);
});

}  // namespace

}  // namespace ariane::lcg::relaxation
