// Cuts from what propagation concludes once a fractional column is set: cliques of literals that
// exclude each other, and bounds that a literal implies. They bring in every kind of constraint.
#include <unordered_map>

#include "lcg/relaxation/cuts/general.hpp"
#include "lcg/relaxation/lp.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr size_t kMostRemembered = 2'000'000, kMostImplicationCuts = 1000;

// Twice a column on 0 and 1, plus one if it is negated.
using Node = uint32_t;

Operand operand_of(Node node) {
  return node & 1 ? !Operand{node / 2, 1, 0} : Operand{node / 2, 1, 0};
}

class Implications final : public Separator {
 public:
  void separate(Cuts& cuts) override {
    if (!cuts.at_root) return;
    nodes_.clear();
    for (Column column : cuts.lp.open()) {
      if (cuts.program.sources[column].lit != kNoLit && is_fractional(cuts.point[column]))
        nodes_.push_back(2 * column), nodes_.push_back(2 * column + 1);
    }
    std::stable_sort(nodes_.begin(), nodes_.end(),
                     [&](Node a, Node b) { return value(cuts, a) > value(cuts, b); });
    if (cuts.tick(nodes_.size()) || !probe_all(cuts)) return;
    const size_t enough = cuts.size() + kMostImplicationCuts;

    counts_.assign(2 * cuts.program.columns(), 0), is_used_.assign(counts_.size(), false);
    for (Node node : nodes_) {
      if (cuts.size() >= enough || cuts.tick(1)) return;
      const auto known = known_.find(node);
      if (known == known_.end()) continue;
      for (const auto& [x, bound] : known->second.bounds) separate_bound(cuts, node, x, bound);
      if (!is_used_[node]) separate_clique(cuts, node, known->second.excluded);
    }
  }

 private:
  struct Consequences {
    std::vector<Node> excluded;
    std::vector<std::pair<Operand, Int>> bounds;  // each is at least that
  };

  static double value(const Cuts& cuts, Node node) { return cuts.value(operand_of(node)); }

  // False if the engine is refuted or must stop.
  bool probe_all(Cuts& cuts) {
    Engine& e = cuts.engine;
    const uint64_t last_tick = e.ticks() + (cuts.last_tick - e.ticks()) / 3 * 2;
    for (Node node : nodes_) {
      if (e.ticks() > last_tick || remembered_ > kMostRemembered) break;
      const Lit lit = cuts.program.sources[node / 2].lit ^ (node & 1);
      if (known_.contains(node) || e.value(lit) != cdcl::kUnset) continue;
      const Moment root = e.now();
      e.decide(lit);
      const Engine::Outcome outcome = e.propagate();
      if (outcome == Engine::Outcome::kFixpoint) remember(cuts, node, root);
      e.backtrack(0);
      if (outcome == Engine::Outcome::kStopped) return false;
      if (outcome != Engine::Outcome::kConflict) continue;
      e.clause({negated(lit)});
      if (e.propagate() != Engine::Outcome::kFixpoint) return false;
    }
    return true;
  }

  void remember(Cuts& cuts, Node node, Moment root) {
    Consequences& found = known_[node];
    moved_.clear();
    cuts.program.for_each_moved(cuts.engine, root,
                                [&](Column column) { moved_.push_back(column); });
    std::sort(moved_.begin(), moved_.end());
    moved_.erase(std::unique(moved_.begin(), moved_.end()), moved_.end());
    for (Column column : moved_) {
      const Source source = cuts.program.sources[column];
      const Range now = source.range(cuts.engine), before = cuts.program.roots[column];
      if (source.lit != kNoLit) {
        if (column != node / 2) found.excluded.push_back(2 * column + Node(now.low));
        continue;
      }
      if (now.low > before.low) found.bounds.emplace_back(Operand{column, 1, 0}, now.low);
      if (now.high < before.high) found.bounds.emplace_back(Operand{column, -1, 0}, -now.high);
    }
    remembered_ += found.excluded.size() + 6 * found.bounds.size();
    cuts.tick(4 * moved_.size());
  }

  static void separate_bound(Cuts& cuts, Node node, Operand x, Int bound) {
    const Range range = cuts.program.roots[x.column];
    const Int low = x.sign > 0 ? range.low : -range.high;
    const double gain = double(bound) - double(low);
    cuts.tick(1);
    if (gain > 0 && cuts.value(x) - double(low) < gain * (value(cuts, node) - 0.02))
      cuts.at_least({{1, x}, {low - Wide{bound}, operand_of(node)}}, low);
  }

  // Greedily, by value. A node may join if every member is known to exclude it.
  void separate_clique(Cuts& cuts, Node first, const std::vector<Node>& neighbours) {
    candidates_.clear();
    double reach = value(cuts, first);
    for (Node node : neighbours) {
      if (value(cuts, node) > kIntegrality) candidates_.push_back(node), reach += value(cuts, node);
    }
    cuts.tick(neighbours.size() / 2 + 4 * candidates_.size());
    if (reach < 1.01) return;
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [&](Node a, Node b) { return value(cuts, a) > value(cuts, b); });
    members_.clear();
    double total = 0;
    const auto join = [&](Node node) {
      members_.push_back(node), total += value(cuts, node);
      const auto known = known_.find(node);
      if (known == known_.end()) return;
      for (Node other : known->second.excluded) ++counts_[other];
      cuts.tick(4 + known->second.excluded.size() / 4);
    };
    join(first);
    for (Node node : candidates_) {
      if (counts_[node] == members_.size()) join(node);
    }
    if (total > 1.01) {
      for (Node node : neighbours) {
        if (counts_[node] == members_.size()) join(node);
      }
      Sum sum;
      for (Node node : members_) sum.add(1, operand_of(node)), is_used_[node] = true;
      cuts.at_most(sum, 1);
    }
    for (Node node : members_) {
      const auto known = known_.find(node);
      if (known == known_.end()) continue;
      for (Node other : known->second.excluded) counts_[other] = 0;
    }
  }

  std::unordered_map<Node, Consequences> known_;
  size_t remembered_ = 0;
  std::vector<Node> nodes_, candidates_, members_;
  std::vector<Column> moved_;
  std::vector<uint32_t> counts_;  // by node: the members that exclude it
  std::vector<bool> is_used_;
};

}  // namespace

std::unique_ptr<Separator> make_implications() { return std::make_unique<Implications>(); }

}  // namespace ariane::lcg::relaxation
