// A shared resource: time-tabling on the compulsory parts of tasks, and a check that no window
// holds more work than fits.
#include "fd/propagators/tasks.hpp"

namespace ariane::fd {
namespace {

class Cumulative final : public Propagator {
 public:
  Cumulative(Store& store, Views starts, Views durations, Views demands, View capacity)
      : Propagator(Cost::kHeavy),
        starts_(std::move(starts)),
        durations_(std::move(durations)),
        demands_(std::move(demands)),
        capacity_(capacity) {
    for (const Views* views : {&starts_, &durations_, &demands_}) {
      for (const View x : *views) store.watch(*this, x, kBounds);
    }
    store.watch(*this, capacity, kMax);
  }

  Verdict propagate(Store& store) override {
    for (const Views* views : {&starts_, &durations_, &demands_}) {
      if (within_horizon(store, *views)) continue;
      return unless_failed(fit_distant_tasks(store, starts_, durations_, demands_, capacity_));
    }
    const uint64_t before = store.changes();
    for (const bool mirrored : {false, true}) {
      read_tasks(store, starts_, durations_, mirrored, tasks_);
      std::erase_if(tasks_, [&](const Task& task) {
        return task.duration == 0 || store.max(demands_[task.index]) == 0;
      });
      needs_.clear();
      for (const View demand : demands_) needs_.push_back(store.min(demand));
      if (!store.set_min(capacity_, build_profile()) || !push_starts(store))
        return Verdict::kFailed;
    }
    // The overload check is expensive, so it waits for the fixpoint of the rest.
    if (store.changes() != before || tasks_.size() > kMostTasksToWeigh) return Verdict::kUnsure;
    // Where it finds nothing, it is done less often.
    if (++fruitless_checks_ > kPatience && fruitless_checks_ % kPatience) return Verdict::kFixpoint;
    if (work_fits(store)) return Verdict::kFixpoint;
    fruitless_checks_ = 0;
    return Verdict::kFailed;
  }

 private:
  static constexpr size_t kMostTasksToWeigh = 64, kPatience = 32;

  // The load from `time` until the next step.
  struct Step {
    Int time, load;
  };

  // Returns the peak.
  Int build_profile() {
    profile_.clear();
    for (const Task& task : tasks_) {
      if (task.latest >= task.earliest_end()) continue;
      profile_.push_back({task.latest, needs_[task.index]});
      profile_.push_back({task.earliest_end(), -needs_[task.index]});
    }
    std::sort(profile_.begin(), profile_.end(), [](Step a, Step b) { return a.time < b.time; });
    size_t kept = 0;
    Int load = 0, peak = 0;
    for (size_t i = 0; i < profile_.size(); ++i) {
      load += profile_[i].load;
      if (i + 1 < profile_.size() && profile_[i + 1].time == profile_[i].time) continue;
      profile_[kept++] = {profile_[i].time, load};
      peak = std::max(peak, load);
    }
    profile_.resize(kept);
    return peak;
  }

  bool push_starts(Store& store) {
    const Int capacity = store.max(capacity_);
    size_t first = 0;
    for (const Task& task : tasks_) {
      const View demand = demands_[task.index];
      const Int need = needs_[task.index];
      if (!store.set_max(demand, capacity) || !store.set_min(capacity_, need)) return false;
      if (task.earliest == task.latest && store.fixed(demand)) continue;
      while (first + 1 < profile_.size() && profile_[first + 1].time <= task.earliest) ++first;
      Int start = task.earliest;
      size_t i = first;
      for (; i + 1 < profile_.size() && profile_[i].time < start + task.duration; ++i) {
        const auto [time, load] = profile_[i];
        if (time >= task.latest && time < task.earliest_end()) {  // its own compulsory part
          if (!store.set_max(demand, capacity - load + need)) return false;
        } else if (load + need > capacity) {
          start = profile_[i + 1].time;
        }
      }
      if (store.tick(Int(i - first) + 4) || !store.set_min(task.start, start)) return false;
    }
    return true;
  }

  bool work_fits(const Store& store) const {
    if (tasks_.empty()) return true;
    const Int capacity = store.max(capacity_);
    Int end = tasks_[0].deadline();
    for (const Task& task : tasks_) end = std::max(end, task.deadline());
    const bool fits_in_a_word = Wide{capacity} * (end - tasks_[0].earliest) < kLargest / 2;
    return fits_in_a_word ? windows_hold<Int>(capacity) : windows_hold<Wide>(capacity);
  }

  template <class Work>
  bool windows_hold(Work capacity) const {
    for (const Task& limit : tasks_) {
      if (limit.earliest == limit.latest) continue;
      const Int deadline = limit.deadline();
      Work work = 0;
      for (auto task = tasks_.rbegin(); task != tasks_.rend(); ++task) {
        if (task->earliest >= deadline) continue;
        work += Work{task->deadline() <= deadline ? task->duration : 0} * needs_[task->index];
        if (work > capacity * (deadline - task->earliest)) return false;
      }
    }
    return true;
  }

  Views starts_, durations_, demands_;
  View capacity_;
  std::vector<Task> tasks_;
  std::vector<Int> needs_;
  std::vector<Step> profile_;
  size_t fruitless_checks_ = 0;
};

}  // namespace

void cumulative(Store& store, Views starts, Views durations, Views demands, View capacity) {
  store.require(store.set_min(capacity, 0));
  Views large_starts, large_durations;  // no two of these fit side by side
  for (size_t i = 0; i < starts.size(); ++i) {
    store.require(store.set_min(durations[i], 0) && store.set_min(demands[i], 0));
    if (store.min(durations[i]) > 0 && store.min(demands[i]) > store.max(capacity) / 2) {
      large_starts.push_back(starts[i]);
      large_durations.push_back(durations[i]);
    }
  }
  if (large_starts.size() > 2)
    no_overlap(store, std::move(large_starts), std::move(large_durations));
  timetable(store, std::move(starts), std::move(durations), std::move(demands), capacity);
}

void timetable(Store& store, Views starts, Views durations, Views demands, View capacity) {
  store.post<Cumulative>(std::move(starts), std::move(durations), std::move(demands), capacity);
}

}  // namespace ariane::fd
