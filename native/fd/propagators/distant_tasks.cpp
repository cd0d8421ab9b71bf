// Scheduling beyond the horizon, where sums of times may not fit in a word: plain reasoning in wide
// arithmetic, which is exact once the tasks are fixed.
#include "fd/propagators/tasks.hpp"

namespace ariane::fd {
namespace {

// At its shortest. In the mirror image, it starts at minus its end.
struct DistantTask {
  DistantTask(const Store& store, View x, View length, bool mirrored)
      : start(mirrored ? -x : x), duration(store.min(length)), shift(mirrored ? duration : 0) {
    earliest = widen(store.min(start)) - shift, latest = widen(store.max(start)) - shift;
  }

  Wide earliest_end() const { return earliest + duration; }
  bool delay(Store& store, Wide time) const { return store.set_min(start, narrow(time + shift)); }

  View start;
  Wide duration, shift, earliest, latest;
};

std::vector<DistantTask> read(const Store& store, const Views& starts, const Views& durations,
                              bool mirrored) {
  std::vector<DistantTask> tasks;
  for (size_t i = 0; i < starts.size(); ++i) {
    tasks.emplace_back(store, starts[i], durations[i], mirrored);
  }
  return tasks;
}

struct Step {
  Wide time, load;  // the load lasts until the next step
};

std::vector<Step> profile_of(const std::vector<DistantTask>& tasks, const std::vector<Int>& needs) {
  std::vector<Step> changes, profile;
  for (size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i].latest >= tasks[i].earliest_end()) continue;
    changes.push_back({tasks[i].latest, needs[i]});
    changes.push_back({tasks[i].earliest_end(), -needs[i]});
  }
  std::sort(changes.begin(), changes.end(), [](Step a, Step b) { return a.time < b.time; });
  Wide load = 0;
  for (const Step change : changes) {
    if (!profile.empty() && profile.back().time == change.time) profile.pop_back();
    profile.push_back({change.time, load += change.load});
  }
  return profile;
}

}  // namespace

bool order_distant_tasks(Store& store, const Views& starts, const Views& durations) {
  for (const bool mirrored : {false, true}) {
    const std::vector<DistantTask> tasks = read(store, starts, durations, mirrored);
    for (const DistantTask& task : tasks) {
      if (store.tick(Int(tasks.size()))) return false;
      for (const DistantTask& other : tasks) {
        const bool follows = &other != &task && task.earliest_end() > other.latest;
        if (follows && !task.delay(store, other.earliest_end())) return false;
      }
    }
  }
  return true;
}

bool fit_distant_tasks(Store& store, const Views& starts, const Views& durations,
                       const Views& demands, View capacity) {
  for (const bool mirrored : {false, true}) {
    const std::vector<DistantTask> tasks = read(store, starts, durations, mirrored);
    std::vector<Int> needs;
    for (const View demand : demands) needs.push_back(store.min(demand));
    const std::vector<Step> profile = profile_of(tasks, needs);
    for (const Step step : profile) {
      if (!store.set_min(capacity, narrow(step.load))) return false;
    }
    for (size_t t = 0; t < tasks.size(); ++t) {
      const DistantTask& task = tasks[t];
      if (task.duration == 0) continue;
      if (store.tick(Int(profile.size())) || !store.set_min(capacity, needs[t])) return false;
      Wide start = task.earliest;
      for (size_t i = 0; i + 1 < profile.size() && profile[i].time < start + task.duration; ++i) {
        const bool own = profile[i].time >= task.latest && profile[i].time < task.earliest_end();
        if (!own && profile[i].load + needs[t] > widen(store.max(capacity))) {
          start = std::max(start, profile[i + 1].time);
        }
      }
      if (!task.delay(store, start)) return false;
    }
  }
  return true;
}

}  // namespace ariane::fd
