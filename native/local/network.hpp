// A model as a network without cycles. Decisions feed nodes; a node has a violation, and may define
// a variable that feeds later nodes. Changing a decision updates only what depends on it, and can
// be undone. Every variable always lies within its bounds, and a decision within its domain. The
// model holds just when no node is violated, but for the soft ones.
#pragma once

#include <queue>

#include "common/stop.hpp"
#include "local/function.hpp"

namespace ariane::local {

using Var = uint32_t;
inline constexpr uint32_t kNone = ~uint32_t{0};

struct Term {
  Int coefficient;
  Var x;
};

struct Move {
  Var x;
  Int value;
  bool operator==(const Move&) const = default;
};

struct Variable {
  Int low, high;
  const Intervals* domain = nullptr;  // if it has holes
  uint32_t definer = kNone;           // a node
  Move indicates{kNone, 0};           // for a variable that is 1 just when another has a value
  double step = 1;                    // the size of a typical change

  bool is_decision() const { return definer == kNone && indicates.x == kNone; }
};

enum class Role : uint8_t {
  kCheck,     // violated by how far the sum is from its range, while the guard holds
  kValue,     // the same, and its output is the sum, kept within the output's bounds
  kTruth,     // never violated: its output tells whether the sum is in its range
  kFunction,  // may have an output
};

struct Node {
  Int sum = 0, low = 0, high = 0;
  Int violation = 0;
  double weight = 1;
  Var guard = kNone, output = kNone;
  Role role = Role::kCheck;
  bool outside = false;   // the sum must avoid the range instead
  bool inverted = false;  // the guard, or a true output, is at its least value
  bool soft = false;      // it measures what a term adds to the cost, and has no weight of its own
  bool queued = false;

  Int distance(Int at) const {
    if (!outside) return excess(at, low, high);
    return std::max<Int>(std::min(at - low, high - at) + 1, 0);
  }
};

// The parts of a node that moves do not touch.
struct NodeData {
  std::vector<Term> terms;
  Int constant = 0;
  FunctionPtr function = {};
  Views inputs = {};
  View result = {};  // of the function, on its output
  double unit = 1;   // the weight that makes a typical violation count as 1; if soft, its cost
};

class Network {
 public:
  // ---- Building. A node reads only decisions, and variables that earlier nodes define. ----

  Var add(Variable variable);
  void add(Node node, NodeData data);
  void finish(std::optional<View> objective, Stop& stop);

  // ---- Reading. ----

  Int value(Var x) const { return values_[x]; }
  Int value(View x) const { return x.outer(values_[x.variable()]); }
  Int cost() const { return objective ? value(*objective) : 0; }
  // The value at which a guard holds, or which a true output takes.
  Int truth(const Node& node, Var x) const {
    return node.inverted ? variables[x].low : variables[x].high;
  }
  // As of the last commit.
  const std::vector<uint32_t>& violated() const { return violated_[0]; }
  const std::vector<uint32_t>& costly() const { return violated_[1]; }

  // ---- Moving. ----

  // Takes the decisions' values from a list by variable, and works out the rest.
  void reset(std::span<const Int> values, Stop& stop);

  struct Mark {
    size_t changes, violation_changes;
    double penalty;
    Int cost;
  };
  Mark mark() const { return {changes_.size(), violation_changes_.size(), penalty_, cost()}; }
  void apply(Move move);
  void undo(const Mark& mark);
  // Makes the moves final. Calls `changed` with each variable that they touched.
  template <class Changed>
  void commit(Changed changed) {
    for (const Move& change : changes_) changed(change.x);
    for (const ViolationChange& entry : violation_changes_) update_violated_list(entry.node);
    changes_.clear(), violation_changes_.clear(), penalty_ = 0;
  }

  // How much the weighted violations and cost have grown since a mark, or would grow by a move.
  double growth(const Mark& since) const {
    return penalty_ - since.penalty + cost_weight * double(cost() - since.cost);
  }
  double growth(Move move);

  struct ViolationChange {
    uint32_t node;
    Int before;
  };
  // The changes of violation since the last commit, oldest first.
  const std::vector<ViolationChange>& violation_changes() const { return violation_changes_; }

  std::vector<Variable> variables;
  std::vector<Node> nodes;
  std::vector<NodeData> node_data;
  std::optional<View> objective;
  double cost_weight = 0;
  uint64_t steps = 0;  // counted work

 private:
  struct Use {
    uint32_t node, position;
    Int coefficient;
  };
  struct Links {
    size_t uses = 0, indicators = 0;  // where they begin
    bool shallow = false;  // a change reaches only sums that check, and the objective's sum
  };

  std::span<const Use> uses(Var x) const {
    return std::span(uses_).subspan(links_[x].uses, links_[x + 1].uses - links_[x].uses);
  }
  std::span<const Move> indicators(Var x) const {
    const size_t first = links_[x].indicators;
    return std::span(indicators_).subspan(first, links_[x + 1].indicators - first);
  }
  bool is_guarded_off(const Node& node) const {
    return node.guard != kNone && values_[node.guard] != truth(node, node.guard);
  }
  void link(Stop& stop);
  bool is_shallow(Var x) const;
  void assign(Var x, Int value);
  void pass(const Use& use, Int change);
  Evaluation evaluate(uint32_t node);
  void set_violation(uint32_t node, Int violation);
  void update_violated_list(uint32_t node);

  std::vector<Int> values_;
  std::vector<Links> links_;
  std::vector<Use> uses_;
  std::vector<Move> indicators_;  // of each variable, by value: the indicator, and that value
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> queue_;
  std::vector<uint32_t> violated_[2], places_;  // hard nodes, then soft ones
  std::vector<Move> changes_;                   // with the values before
  std::vector<ViolationChange> violation_changes_;
  double penalty_ = 0;  // its growth since the last commit
};

}  // namespace ariane::local
