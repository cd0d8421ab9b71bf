// The visited nodes of a circuit, or of routes, form one strongly connected component. Two searches
// from a visited node, along the arcs and against them, find the nodes that lie outside it. The
// reason is the cut: no arc leads out of what was reached.
#include "lcg/propagators/arcs.hpp"

namespace ariane::lcg {
namespace {

class Connectivity final : public Propagator {
 public:
  Connectivity(Engine& e, std::shared_ptr<const Arcs> arcs) : arcs_(std::move(arcs)) {
    for (const Arc& arc : arcs_->all()) {
      if (!e.is_true(arc.lit)) e.on_true(negated(arc.lit), *this);
    }
    for (const Lit skipped : arcs_->skipped) {
      if (!e.is_false(skipped) && !e.is_true(skipped)) e.on_true(negated(skipped), *this);
    }
  }

  // The chain propagator alone rejects every non-solution, so this one may skip runs while it finds
  // nothing.
  bool propagate(Engine& e) override {
    if (skips_left_ > 0) return --skips_left_, true;
    const auto& skipped = arcs_->skipped;
    const auto root =
        std::find_if(skipped.begin(), skipped.end(), [&](Lit s) { return e.is_false(s); });
    if (root == skipped.end()) return true;
    skips_left_ = std::min(++fruitless_runs_ / kRunsPerSkip, kMostSkips);
    const uint32_t node = uint32_t(root - skipped.begin());
    return search<true>(e, node) && search<false>(e, node);
  }

  void explain(const Engine&, const Inference& inference, Atoms& reason) override {
    reason.insert(reason.end(), cuts_[inference.data].begin(), cuts_[inference.data].end());
  }

 private:
  static constexpr uint64_t kRunsPerSkip = 64, kMostSkips = 32;
  enum Mark : uint8_t { kUnseen, kReached, kSkipped, kSkippedInCut };

  template <bool kForwards, class Visit>
  void each_arc(uint32_t node, Visit visit) const {
    for (const Arc& arc : kForwards ? arcs_->leaving(node) : arcs_->entering(node))
      visit(kForwards ? arc.to : arc.from, arc.lit);
  }

  template <bool kForwards>
  bool search(Engine& e, uint32_t root) {
    size_t wanted = 0, steps = arcs_->nodes();
    marks_.resize(arcs_->nodes());
    for (uint32_t node = 0; node < arcs_->nodes(); ++node) {
      marks_[node] = e.is_true(arcs_->skipped[node]) ? kSkipped : kUnseen;
      wanted += marks_[node] == kUnseen;
    }
    reached_.assign(1, root), marks_[root] = kReached;
    for (size_t i = 0; i < reached_.size() && reached_.size() < wanted; ++i) {
      each_arc<kForwards>(reached_[i], [&](uint32_t other, Lit lit) {
        ++steps;
        if (marks_[other] == kUnseen && !e.is_false(lit))
          marks_[other] = kReached, reached_.push_back(other);
      });
    }
    e.tick(steps / 2);
    if (reached_.size() == wanted) return true;
    skips_left_ = fruitless_runs_ = 0;
    record_cut<kForwards>(e, root);
    return skip_unseen(e);
  }

  template <bool kForwards>
  void record_cut(Engine& e, uint32_t root) {
    cuts_.resize(size_t(live_cuts_));
    e.set(live_cuts_, live_cuts_ + 1);
    Atoms& cut = cuts_.emplace_back(1, negated(arcs_->skipped[root]));
    for (const uint32_t node : reached_) {
      each_arc<kForwards>(node, [&](uint32_t other, Lit lit) {
        if (marks_[other] == kUnseen) cut.push_back(negated(lit));
        if (marks_[other] == kSkipped)
          cut.push_back(arcs_->skipped[other]), marks_[other] = kSkippedInCut;
      });
    }
    e.tick(cut.size());
  }

  bool skip_unseen(Engine& e) {
    for (const bool only_failures : {true, false}) {
      for (uint32_t node = 0; node < arcs_->nodes(); ++node) {
        const Lit skipped = arcs_->skipped[node];
        if (marks_[node] != kUnseen || (only_failures && !e.is_false(skipped))) continue;
        if (!e.post_lazily(skipped, *this, cuts_.size() - 1)) return false;
      }
    }
    return true;
  }

  std::shared_ptr<const Arcs> arcs_;
  std::vector<Mark> marks_;
  std::vector<uint32_t> reached_;
  std::vector<Atoms> cuts_;
  Int live_cuts_ = 0;
  uint64_t fruitless_runs_ = 0, skips_left_ = 0;
};

}  // namespace

void keep_connected(Engine& e, std::shared_ptr<const Arcs> arcs) {
  e.add<Connectivity>(Priority::kCostly, std::move(arcs));
}

}  // namespace ariane::lcg
