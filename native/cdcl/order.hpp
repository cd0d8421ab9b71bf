// Variables by activity (VSIDS: Moskewicz and others, 2001), in a binary heap.
#pragma once

#include "cdcl/clause.hpp"

namespace ariane::cdcl {

class Order {
 public:
  void add_variable(double activity) {
    activity_.push_back(activity);
    position_.push_back(kAbsent);
    insert(Var(position_.size() - 1));
  }

  // A variable that is never decided.
  void add_non_decision() {
    activity_.push_back(0);
    position_.push_back(kNonDecision);
  }

  bool empty() const { return heap_.empty(); }
  Var top() const { return heap_[0]; }
  double activity(Var var) const { return activity_[var]; }

  void insert(Var var) {
    if (position_[var] != kAbsent) return;
    heap_.push_back(var);
    sift_up(var, uint32_t(heap_.size() - 1));
  }

  void pop() {
    position_[heap_[0]] = kAbsent;
    const Var last = heap_.back();
    heap_.pop_back();
    if (!heap_.empty()) sift_down(last, 0);
  }

  void bump(Var var, double share = 1) {
    activity_[var] += share * increment_;
    if (position_[var] < kNonDecision) sift_up(var, position_[var]);
  }

  void set_activity(Var var, double activity) {
    activity_[var] = activity;
    if (position_[var] >= kNonDecision) return;
    sift_up(var, position_[var]);
    sift_down(var, position_[var]);
  }

  // Rather than shrink every activity, make later bumps larger.
  void decay(double factor) {
    increment_ /= factor;
    if (increment_ < kHuge) return;
    for (double& activity : activity_) activity /= kHuge;
    increment_ /= kHuge;
  }

 private:
  static constexpr uint32_t kAbsent = ~uint32_t{0}, kNonDecision = kAbsent - 1;
  static constexpr double kHuge = 1e150;

  void place(Var var, uint32_t at) { heap_[at] = var, position_[var] = at; }

  void sift_up(Var var, uint32_t at) {
    const double activity = activity_[var];
    for (; at && activity_[heap_[(at - 1) / 2]] < activity; at = (at - 1) / 2)
      place(heap_[(at - 1) / 2], at);
    place(var, at);
  }

  void sift_down(Var var, uint32_t at) {
    const double activity = activity_[var];
    const uint32_t size = uint32_t(heap_.size());
    for (uint32_t child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size) child += activity_[heap_[child + 1]] > activity_[heap_[child]];
      if (activity_[heap_[child]] <= activity) break;
      place(heap_[child], at);
    }
    place(var, at);
  }

  std::vector<double> activity_;
  std::vector<Var> heap_;
  std::vector<uint32_t> position_;
  double increment_ = 1;
};

}  // namespace ariane::cdcl
