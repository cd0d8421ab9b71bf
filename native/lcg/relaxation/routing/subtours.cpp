// Subtour cuts (Dantzig, Fulkerson and Johnson, 1954) by minimum cuts, and blossoms by the
// components of the fractional edges.
#include <utility>

#include "lcg/relaxation/routing/network.hpp"

namespace ariane::lcg::relaxation {
namespace {

constexpr double kSubtourViolation = 0.01, kZero = 1e-6;

class MinimumCuts {
 public:
  explicit MinimumCuts(const Network::Flows& flows) : leaving_(flows.size()), via_(flows.size()) {
    for (Node from = 0; from < flows.size(); ++from) {
      for (const auto [to, value] : flows[from]) {
        leaving_[from].push_back(heads_.size()), heads_.push_back(to), capacities_.push_back(value);
        leaving_[to].push_back(heads_.size()), heads_.push_back(from), capacities_.push_back(0);
      }
    }
  }

  // The source's side of a cut that is smaller than `wanted`, or else nothing.
  Nodes below(Node source, Node sink, double wanted) {
    room_ = capacities_;
    while (wanted > 0) {
      if (!search(source, sink)) return reached_;
      double more = 1;
      for (Node at = sink; at != source; at = heads_[via_[at] ^ 1])
        more = std::min(more, room_[via_[at]]);
      for (Node at = sink; at != source; at = heads_[via_[at] ^ 1])
        room_[via_[at]] -= more, room_[via_[at] ^ 1] += more;
      wanted -= more;
    }
    return {};
  }

  uint64_t steps = 0;

 private:
  static constexpr size_t kUnseen = ~size_t{0};

  bool search(Node source, Node sink) {
    std::fill(via_.begin(), via_.end(), kUnseen);
    reached_.assign(1, source), via_[source] = 0;
    for (size_t i = 0; i < reached_.size() && via_[sink] == kUnseen; ++i) {
      steps += leaving_[reached_[i]].size();
      for (const size_t arc : leaving_[reached_[i]]) {
        if (room_[arc] > kZero && via_[heads_[arc]] == kUnseen)
          via_[heads_[arc]] = arc, reached_.push_back(heads_[arc]);
      }
    }
    return via_[sink] != kUnseen;
  }

  std::vector<std::vector<size_t>> leaving_;
  std::vector<size_t> via_;
  std::vector<double> capacities_, room_;
  Nodes heads_, reached_;
};

}  // namespace

// If a node inside a set and one outside it are both visited, an arc leaves the set.
void separate_subtours(const Network& network, Cuts& cuts) {
  const std::vector<double>& visits = network.visits;
  const Node root = network.root.value_or(Node(std::ranges::max_element(visits) - visits.begin()));
  MinimumCuts flows(network.flows);
  std::vector<uint8_t> is_cut_off(network.nodes());
  for (Node node = 0; node < network.nodes(); ++node) {
    if (node == root || is_cut_off[node]) continue;
    const Nodes set = flows.below(node, root, visits[node] + visits[root] - 1 - kSubtourViolation);
    if (cuts.tick(std::exchange(flows.steps, 0) + network.nodes() * (set.size() + 1))) return;
    if (set.empty()) continue;
    const Node most =
        *std::ranges::max_element(set, {}, [&](Node inside) { return visits[inside]; });
    for (const Node inside : set) is_cut_off[inside] = true;
    cuts.at_least(network.exits(set).add(-1, network.visited[most]).add(-1, network.visited[root]),
                  -1);
  }
}

// The edges inside a handle, with an odd number of teeth that leave it (Edmonds, 1965). This counts
// on no edge being driven both ways, which a loop of two optional nodes would do.
void separate_blossoms(const Network& network, Cuts& cuts) {
  const auto is_required = [](Operand x) { return x.is_constant() && x.offset == 1; };
  if (!network.arcs.has_depot && std::ranges::count_if(network.visited, is_required) < 3) return;
  std::vector<Node> component(network.nodes(), network.nodes());
  for (Node seed = network.arcs.has_depot; seed < network.nodes(); ++seed) {
    if (component[seed] < seed) continue;
    Nodes handle{component[seed] = seed};
    for (size_t i = 0; i < handle.size(); ++i) {
      for (const auto [other, value] : network.edges[handle[i]]) {
        if (value < 1 - kSubtourViolation && !network.is_depot(other) && component[other] > seed)
          component[other] = seed, handle.push_back(other);
      }
    }
    Sum sum;
    Int teeth = 0;
    for (const Node node : handle) {
      for (const auto [other, value] : network.edges[node]) {
        if (component[other] == seed || network.is_depot(other) || value < 1 - kSubtourViolation)
          continue;
        sum.add(1, network.operand(node, other)).add(1, network.operand(other, node)), ++teeth;
      }
    }
    if (handle.size() < 3 || teeth % 2 == 0) continue;
    for (const Node node : handle) {
      for (const Arc& arc : network.arcs.leaving(node))
        sum.add(component[arc.to] == seed, network.operand(arc));
    }
    cuts.at_most(sum, Int(handle.size()) + teeth / 2);
    if (cuts.tick(handle.size() * network.nodes())) return;
  }
}

}  // namespace ariane::lcg::relaxation
