// What the scheduling propagators share. Each raises earliest starts only, and runs a second time
// on the mirror image of the schedule to lower latest ends.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::fd {

// A task as it stands, at its shortest.
struct Task {
  View start;
  Int earliest, latest, duration;  // the first two bound its start
  size_t index;

  Int earliest_end() const { return earliest + duration; }
  Int deadline() const { return latest + duration; }
};

inline bool within_horizon(const Store& store, const Views& views) {
  return std::all_of(views.begin(), views.end(),
                     [&](View x) { return store.min(x) >= -kLatest && store.max(x) <= kLatest; });
}

// What no_overlap and cumulative do instead while a view lies beyond the horizon.
bool order_distant_tasks(Store& store, const Views& starts, const Views& durations);
bool fit_distant_tasks(Store& store, const Views& starts, const Views& durations,
                       const Views& demands, View capacity);

// The starts and the sizes of boxes along one axis.
struct Axis {
  Views starts, sizes;
};

// Pair by pair. `gaps` is empty, or gives row by row the least distance from a box to one after it.
void keep_boxes_apart(Store& store, std::vector<Axis> axes, Views presences, std::vector<Int> gaps);

inline void read_tasks(const Store& store, const Views& starts, const Views& durations,
                       bool mirrored, std::vector<Task>& tasks) {
  tasks.clear();
  for (size_t i = 0; i < starts.size(); ++i) {
    const Int duration = store.min(durations[i]);
    const View start = mirrored ? -starts[i] + -duration : starts[i];
    tasks.push_back({start, store.min(start), store.max(start), duration, i});
  }
  std::sort(tasks.begin(), tasks.end(), [](const Task& a, const Task& b) {
    return a.earliest != b.earliest ? a.earliest < b.earliest : a.index < b.index;
  });
}

}  // namespace ariane::fd
