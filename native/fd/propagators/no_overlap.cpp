// One task at a time: detectable precedences, not-last and edge finding, each in quadratic time
// (Baptiste, Le Pape and Nuijten, "Constraint-Based Scheduling", 2001; Vilím, 2004).
#include "fd/propagators/tasks.hpp"

namespace ariane::fd {
namespace {

class NoOverlap final : public Propagator {
 public:
  // With `presences` it is redundant beside the pairwise propagator, and reads only present tasks.
  NoOverlap(Store& store, Views starts, Views durations, Views presences = {})
      : Propagator(Cost::kHeavy),
        starts_(std::move(starts)),
        durations_(std::move(durations)),
        presences_(std::move(presences)) {
    for (const View x : presences_) store.watch(*this, x, kMin);
    for (const View x : starts_) store.watch(*this, x, kBounds);
    for (const View x : durations_) store.watch(*this, x, kBounds);
  }

  Verdict propagate(Store& store) override {
    if (!within_horizon(store, starts_) || !within_horizon(store, durations_)) {
      if (!presences_.empty()) return Verdict::kFixpoint;
      return unless_failed(order_distant_tasks(store, starts_, durations_));
    }
    for (const bool mirrored : {false, true}) {
      read_tasks(store, starts_, durations_, mirrored, tasks_);
      if (!presences_.empty()) {
        std::erase_if(tasks_, [&](const Task& task) {
          return store.min(presences_[task.index]) == 0 || task.duration < 0;
        });
      }
      // A time that no task's window covers splits the tasks into independent groups.
      for (size_t first = 0, last = 0; first < tasks_.size(); first = last) {
        Int end = tasks_[last++].deadline();
        while (last < tasks_.size() && tasks_[last].earliest < end) {
          end = std::max(end, tasks_[last++].deadline());
        }
        const std::span<const Task> group(&tasks_[first], last - first);
        if (group.size() > 1 && !(order(store, group) && find_edges(store, group))) {
          return Verdict::kFailed;
        }
      }
    }
    return Verdict::kUnsure;
  }

 private:
  static constexpr Int kNever = -kLargest;

  static bool order(Store& store, std::span<const Task> tasks) {
    for (const Task& task : tasks) {
      if (store.tick(Int(tasks.size()) / 2)) return false;
      Int before_end = kNever, rivals_end = kNever, last_rival = kNever;
      for (const Task& other : tasks) {
        if (&other == &task || other.latest >= task.deadline()) continue;
        rivals_end = std::max(rivals_end, other.earliest) + other.duration;
        last_rival = std::max(last_rival, other.latest);
        if (other.latest < task.earliest_end()) {
          before_end = std::max(before_end, other.earliest) + other.duration;
        }
      }
      if (!store.set_min(task.start, before_end)) return false;
      if (rivals_end > task.latest && !store.set_max(task.start, last_rival - task.duration)) {
        return false;
      }
    }
    return true;
  }

  bool find_edges(Store& store, std::span<const Task> tasks) {
    ends_.resize(tasks.size());
    for (const Task& limit : tasks) {
      if (store.tick(Int(tasks.size()) / 2)) return false;
      const Int deadline = limit.deadline();
      Int work = 0, end = kNever;
      for (size_t i = tasks.size(); i--;) {
        if (tasks[i].deadline() <= deadline) {
          work += tasks[i].duration;
          end = std::max(end, tasks[i].earliest + work);
        }
        ends_[i] = end;
      }
      if (end > deadline) return false;
      Int earlier_end = kNever;
      for (size_t i = 0; i < tasks.size(); ++i) {
        const Task& task = tasks[i];
        if (task.deadline() <= deadline) {
          earlier_end = std::max(earlier_end, task.earliest + work);
          work -= task.duration;
        } else if (earlier_end + task.duration > deadline) {
          if (!store.set_min(task.start, end)) return false;
        } else if (task.earliest_end() + work > deadline && !store.set_min(task.start, ends_[i])) {
          return false;
        }
      }
    }
    return true;
  }

  Views starts_, durations_, presences_;
  std::vector<Task> tasks_;
  std::vector<Int> ends_;
};

}  // namespace

void no_overlap(Store& store, Views starts, Views durations) {
  for (const View duration : durations) store.require(store.set_min(duration, 0));
  if (starts.size() > 1) store.post<NoOverlap>(std::move(starts), std::move(durations));
}

void optional_no_overlap(Store& store, Views starts, Views durations, Views presences,
                         std::vector<Int> setup) {
  if (starts.size() > 2) store.post<NoOverlap>(starts, durations, presences);
  keep_boxes_apart(store, {{std::move(starts), std::move(durations)}}, std::move(presences),
                   std::move(setup));
}

}  // namespace ariane::fd
