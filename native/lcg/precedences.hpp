// Constraints x + gap ≤ y under a condition, as arcs between sides. They are followed as soon as a
// bound moves, without a queue.
#pragma once

#include "lcg/engine.hpp"

namespace ariane::lcg {

class Precedences final : public Propagator {
 public:
  static constexpr Int kLargestGap = fd::kLargest / 2;

  explicit Precedences(Engine& engine) : e_(engine) {}

  void grow(size_t sides) { arcs_.resize(sides); }
  // The sides must belong to different variables.
  void add(Side from, Int gap, Side to, Lit condition);

  // Calls visit(from, gap, to, condition) for each arc, and for its mirror image.
  template <class Visit>
  void for_each_arc(Visit visit) {
    for (const auto [from, index] : places_) {
      const Arc& arc = arcs_[from][index];
      visit(from, arc.gap, arc.to, arc.condition);
    }
  }

  bool raised(Side from) {
    const auto& arcs = arcs_[from];
    e_.ticks_ += 1 + arcs.size() / 4;
    const Int low = e_.lower_[from];
    for (const Arc& arc : arcs) {
      const Int bound = low + arc.gap;
      if (bound <= e_.lower_[arc.to]) continue;
      const cdcl::Value state = e_.value(arc.condition);
      if (state == cdcl::kFalse || (state == cdcl::kUnset && bound <= -e_.lower_[arc.to ^ 1]))
        continue;
      if (!follow({from, uint32_t(&arc - arcs.begin())})) return false;
    }
    return true;
  }

  // As a propagator, it follows the arcs that are new, or whose condition has become true.
  bool propagate(Engine& e) override;
  bool notify(Engine& e, int32_t pair) override;
  void cancel() override { pending_.clear(); }
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override;
  // For cycle detection: the side that pushed an inferred bound. Also gives the gap between the
  // two, and appends the conditions under which that gap holds.
  Side source(const Inference& inference, Wide& gap, Atoms& conditions);

 private:
  struct Arc {
    Side to;
    Lit condition;
    Int gap;
  };
  struct Place {
    Side from;
    uint32_t index;
  };

  bool follow(Place place);

  Engine& e_;
  cdcl::Lists<Arc> arcs_;
  std::vector<Place> places_;  // each arc beside its mirror image
  std::vector<Place> pending_;
};

}  // namespace ariane::lcg
