// Reasoning on sets of tasks that share one machine: detectable precedences, overload checking and
// edge finding, each in O(n log n) (Vilím, 2004). A reason names a window and the tasks inside it.
#include <numeric>

#include "lcg/propagators/tasks.hpp"
#include "lcg/propagators/theta_tree.hpp"

namespace ariane::lcg {
namespace {

// A task as it stood when the run began, at its shortest.
struct Slot {
  Int earliest, latest, size, deadline;  // earliest and latest are starts
  const Task* task;
  bool present;

  Int earliest_end() const { return earliest + size; }
};

using Group = std::span<const Slot>;

// Splits the tasks into groups that would overlap if all started at their earliest, and has its
// subclass filter each group.
class Disjunctive : public Propagator {
 public:
  Disjunctive(Engine& e, const Tasks& tasks, bool redundant)
      : tasks_{tasks, mirrored(tasks)},
        longest_(kMostWork / Int(tasks.size())),
        redundant_(redundant) {
    for (const Task& task : tasks) subscribe(e, task, *this);
    for (const int side : {0, 1}) {
      for (const Task& task : tasks_[side]) orders_[side].push_back({0, &task});
    }
  }

  bool propagate(Engine& e) final {
    if (redundant_ && !backoff_.is_due(e)) return true;
    pruned_ = false;
    const bool consistent = run(e, orders_[0]) && run(e, orders_[1]);
    backoff_.record(pruned_ || !consistent);
    return consistent;
  }

 protected:
  virtual bool filter(Engine& e, Group group) = 0;

  void explain_inside(const Engine& e, const Slot& slot, Int from) {
    add_bound(e, slot.task->start, from, reason_);
    if (slot.size > 0) add_bound(e, slot.task->size, slot.size, reason_);
  }

  // The reason so far shows that the task, if present, starts no sooner than this.
  bool delay(Engine& e, const Slot& slot, Int start) {
    pruned_ = true;
    if (slot.present) {
      add_presence(*slot.task, reason_);
      return e.post(at_least(slot.task->start, start), reason_);
    }
    add_bound(e, -slot.task->start, 1 - start, reason_);
    return e.post(negated(slot.task->present), reason_);
  }

  static bool is_delayed(const Slot& slot, Int start) {
    return start > (slot.present ? slot.earliest : slot.latest);
  }

  // Leaves the positions in the group in `sorted`.
  template <class Key>
  static void sort_by(Group group, std::vector<std::pair<Int, uint32_t>>& sorted, Key key) {
    sorted.clear();
    for (uint32_t i = 0; i < group.size(); ++i) sorted.push_back({key(group[i]), i});
    sort_again(sorted, [](auto a, auto b) { return a.first < b.first; });
  }

  Atoms reason_;
  bool pruned_ = false;

 private:
  using Order = std::vector<std::pair<Int, const Task*>>;

  bool run(Engine& e, Order& order) {
    if (e.tick(4 * order.size())) return true;
    for (auto& [earliest, task] : order) earliest = e.min(task->start);
    sort_again(order, [](auto a, auto b) { return a.first < b.first; });
    slots_.clear();
    for (const auto& [earliest, task] : order) {
      if (e.is_false(task->present)) continue;
      slots_.push_back({earliest, e.max(task->start),
                        std::clamp<Int>(e.min(task->size), 0, longest_), e.max(task->end), task,
                        e.is_true(task->present)});
    }
    for (size_t first = 0, last = 0; first < slots_.size(); first = last) {
      Int end = slots_[last++].earliest_end();
      while (last < slots_.size() && slots_[last].earliest < end) end += slots_[last++].size;
      const size_t size = last - first;
      if (size < 2) continue;
      if (e.tick(4 * size * std::bit_width(size))) return true;
      if (!filter(e, Group(slots_).subspan(first, size))) return false;
    }
    return true;
  }

  const Tasks tasks_[2];
  Order orders_[2];
  std::vector<Slot> slots_;
  const Int longest_;
  const bool redundant_;
  Backoff backoff_;
};

// A task follows all those that must start before it can end.
class DetectablePrecedences final : public Disjunctive {
 public:
  using Disjunctive::Disjunctive;

 private:
  bool filter(Engine& e, Group group) override {
    sort_by(group, by_end_, [](const Slot& slot) { return slot.earliest_end(); });
    by_latest_.clear();
    for (uint32_t i = 0; i < group.size(); ++i) {
      if (group[i].present && group[i].latest < by_end_.back().first) {
        by_latest_.push_back({group[i].latest, i});
      }
    }
    if (by_latest_.empty()) return true;
    std::sort(by_latest_.begin(), by_latest_.end());
    tree_.reset(group.size());
    const auto insert = [&](size_t i) {
      tree_.set_white(i, group[i].earliest, group[i].size), tree_.update(i);
    };
    auto next = by_latest_.begin();
    for (const auto& [end, i] : by_end_) {
      for (; next != by_latest_.end() && next->first < end; ++next) insert(next->second);
      if (!is_delayed(group[i], tree_.envelope())) continue;
      const bool inside = tree_.is_white(i);
      if (inside) tree_.remove(i);
      if (is_delayed(group[i], tree_.envelope()) && !follow(e, group, group[i])) return false;
      if (inside) insert(i);
    }
    return true;
  }

  bool follow(Engine& e, Group group, const Slot& slot) {
    const size_t first = tree_.critical_leaf();
    const Int work = tree_.envelope() - group[first].earliest;
    const Int start = std::min(tree_.envelope(), slot.latest + 1);
    size_t last = first;
    Int latest = group[first].latest;
    for (Int found = group[first].size; found < work;) {
      if (!tree_.is_white(++last)) continue;
      found += group[last].size, latest = std::max(latest, group[last].latest);
    }
    e.tick(4 * (last - first + 2));
    reason_.clear();
    for (size_t i = first; i <= last; ++i) {
      if (!tree_.is_white(i)) continue;
      add_presence(*group[i].task, reason_);
      explain_inside(e, group[i], start - work);
      add_bound(e, -group[i].task->start, -latest, reason_);
    }
    explain_inside(e, slot, latest + 1 - slot.size);
    return delay(e, slot, start);
  }

  ThetaTree<false> tree_;
  std::vector<std::pair<Int, uint32_t>> by_end_, by_latest_;
};

// If a task and a set cannot all be done by the set's deadline, the task follows the set.
class EdgeFinding final : public Disjunctive {
 public:
  using Disjunctive::Disjunctive;

 private:
  bool filter(Engine& e, Group group) override {
    sort_by(group, by_deadline_, [](const Slot& slot) { return slot.deadline; });
    tree_.reset(group.size());
    for (size_t i = 0; i < group.size(); ++i) {
      if (group[i].present) {
        tree_.set_white(i, group[i].earliest, group[i].size);
      } else {
        tree_.set_grey(i, group[i].earliest, group[i].size);
      }
    }
    tree_.update_all();
    for (size_t at = group.size(); at--;) {
      const auto [deadline, last] = by_deadline_[at];
      if (tree_.grey_envelope() <= by_deadline_[0].first) break;
      if (tree_.envelope() > deadline) return overload(e, group);
      while (tree_.grey_envelope() > deadline) {
        const auto [first, grey] = tree_.critical_and_grey_leaves();
        if (!follow(e, group, first, group[grey])) return false;
        tree_.remove(grey);
      }
      if (!tree_.is_white(last)) continue;
      tree_.set_grey(last, group[last].earliest, group[last].size), tree_.update(last);
    }
    return true;
  }

  bool overload(Engine& e, Group group) {
    const size_t first = tree_.critical_leaf();
    reason_.clear();
    explain_white(e, group, first, group.size(), group[first].earliest, tree_.envelope() - 1);
    return e.fail(reason_);
  }

  bool follow(Engine& e, Group group, size_t first, const Slot& slot) {
    const Int from = group[first].earliest, deadline = tree_.grey_envelope() - 1;
    const bool has_no_room = !slot.present && slot.deadline <= deadline;
    if (!has_no_room && !is_delayed(slot, tree_.envelope())) return true;
    reason_.clear();
    explain_inside(e, slot, from);
    if (has_no_room) {
      explain_white(e, group, first, group.size(), from, deadline);
      add_bound(e, -slot.task->end, -deadline, reason_);
      pruned_ = true;
      return e.post(negated(slot.task->present), reason_);
    }
    const size_t second = tree_.critical_leaf();
    explain_white(e, group, std::min(first, second), std::max(first, second),
                  group[std::min(first, second)].earliest, deadline);
    explain_white(e, group, std::max(first, second), group.size(),
                  group[std::max(first, second)].earliest, deadline);
    return delay(e, slot, std::min(tree_.envelope(), slot.latest + 1));
  }

  void explain_white(Engine& e, Group group, size_t first, size_t last, Int from, Int deadline) {
    e.tick(4 * (last - first));
    for (size_t i = first; i < last; ++i) {
      if (!tree_.is_white(i)) continue;
      add_presence(*group[i].task, reason_);
      explain_inside(e, group[i], from);
      add_bound(e, -group[i].task->end, -deadline, reason_);
    }
  }

  ThetaTree<true> tree_;
  std::vector<std::pair<Int, uint32_t>> by_deadline_;
};

}  // namespace

void add_detectable_precedences(Engine& e, const Tasks& tasks) {
  e.add<DetectablePrecedences>(Priority::kMedium, tasks, false);
}

void add_edge_finding(Engine& e, const Tasks& tasks) {
  e.add<EdgeFinding>(Priority::kCostly, tasks, true);
}

}  // namespace ariane::lcg
