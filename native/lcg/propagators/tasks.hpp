// What the scheduling propagators share. Each raises earliest starts only, and runs a second time
// on the mirror image of the schedule to lower latest ends.
#pragma once

#include "lcg/loader.hpp"

namespace ariane::lcg {

using Tasks = std::vector<Task>;

// A task that holds part of a resource.
struct Use : Task {
  View demand;
};

using Uses = std::vector<Use>;

template <class T>
std::vector<T> mirrored(std::vector<T> tasks) {
  for (T& task : tasks) {
    const View start = task.start;
    task.start = -task.end, task.end = -start;
  }
  return tasks;
}

inline bool is_fixed(const Engine& e, const Task& task) {
  return e.is_true(task.present) && e.fixed(task.start) && e.fixed(task.size) && e.fixed(task.end);
}

inline void subscribe(Engine& e, const Task& task, Propagator& p, int32_t tag = Engine::kNoTag) {
  if (!e.fixed(task.start)) e.on_bounds(task.start, p, tag);
  if (!e.fixed(task.end) && task.end.literal != task.start.literal) e.on_bounds(task.end, p, tag);
  if (!e.fixed(task.size)) e.on_min(task.size, p, tag);
  if (!e.is_true(task.present)) e.on_true(task.present, p, tag);
}

inline void require_not_negative(Engine& e, View x, Lit present) {
  if (e.min(x) < 0) e.clause({negated(present), at_least(x, 0)});
}

// Adds [x ≥ value] to a reason, unless it says nothing.
inline void add_bound(const Engine& e, View x, Int value, Atoms& reason) {
  if (e.root_min(x) < value) reason.push_back(at_least(x, value));
}

inline void add_presence(const Task& task, Atoms& reason) {
  if (task.present != kTrueLit) reason.push_back(task.present);
}

// Insertion sort, for items that are nearly in order. After too many moves it sorts afresh.
template <class T, class Less>
void sort_again(std::vector<T>& items, Less less) {
  size_t moves = 0;
  for (size_t i = 1; i < items.size(); ++i) {
    if (!less(items[i], items[i - 1])) continue;
    if (moves > 8 * items.size()) return std::stable_sort(items.begin(), items.end(), less);
    const T item = items[i];
    size_t at = i;
    for (; at > 0 && less(item, items[at - 1]); --at) items[at] = items[at - 1];
    items[at] = item, moves += i - at;
  }
}

// Lets a redundant propagator run less often, the longer it has found nothing.
class Backoff {
 public:
  bool is_due(const Engine& e) { return e.level() <= 1 || ++skipped_ > pause_ / kPatience; }
  void record(bool pruned) {
    skipped_ = 0;
    pause_ = pruned ? pause_ / 2 : std::min(pause_ + 1, kPatience * kLongestPause);
  }

 private:
  static constexpr uint32_t kPatience = 4, kLongestPause = 200;
  uint32_t skipped_ = 0, pause_ = 0;
};

// The propagators on sets of tasks cap each size at this divided by the number of tasks, so that no
// sum of times overflows.
inline constexpr Int kMostWork = Int{1} << 60;

// no_overlap.cpp: if both are present, one ends before the other starts, with a gap for each order.
void separate(Loader& l, const Task& a, const Task& b, Int gap_after_a = 0, Int gap_after_b = 0);
void no_overlap(Loader& l, Tasks tasks);

// disjunctive.cpp. Detectable precedences enforce no_overlap alone, if no size is capped by
// kMostWork. They are not worth their cost beside order literals.
void add_detectable_precedences(Engine& e, const Tasks& tasks);
void add_edge_finding(Engine& e, const Tasks& tasks);

// cumulative.cpp. A redundant one gets no order literals.
void cumulative(Loader& l, Uses uses, View capacity, bool redundant = false);
// timetable.cpp
void add_timetable(Engine& e, const Uses& uses, View capacity);
// energy.cpp
void add_timetable_edge_finding(Engine& e, const Uses& uses, View capacity);

}  // namespace ariane::lcg
