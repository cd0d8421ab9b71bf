#include "lcg/relaxation/routing/network.hpp"

namespace ariane::lcg::relaxation {

Network::Network(Linearizer& r, const Views& successors, Lits firsts, bool has_skips)
    : arcs(r.loader, successors, firsts, false) {
  const auto chosen = [&](Node from, Node to, Lit lit) {
    if (r.engine.is_false(lit) || r.engine.is_true(lit))
      return Operand::constant(r.engine.is_true(lit));
    return is_depot(from) ? r.of(lit) : r.equals(successors[from], to);
  };
  for (const Arc& arc : arcs.all()) operands_.push_back(chosen(arc.from, arc.to, arc.lit));
  for (Node node = 0; node < nodes(); ++node) {
    visited.push_back(!chosen(node, node, has_skips ? arcs.skipped[node] : kFalseLit));
    if (!root && visited[node].is_constant() && visited[node].offset == 1) root = node;
  }
}

Operand Network::operand(Node from, Node to) const {
  const std::span<const Arc> leaving = arcs.leaving(from);
  const auto arc =
      std::partition_point(leaving.begin(), leaving.end(), [&](Arc a) { return a.to < to; });
  return arc != leaving.end() && arc->to == to ? operand(*arc) : Operand::constant(0);
}

void Network::read(Cuts& cuts) {
  flows.assign(nodes(), {}), edges.assign(nodes(), {}), visits.clear();
  const auto join = [&](Node a, Node b, double value) {
    for (Flow& edge : edges[a]) {
      if (edge.to == b) return void(edge.value += value);
    }
    edges[a].push_back({b, value});
  };
  for (const Arc& arc : arcs.all()) {
    const double value = cuts.value(operand(arc));
    if (value < 1e-6) continue;
    flows[arc.from].push_back({arc.to, value});
    join(arc.from, arc.to, value), join(arc.to, arc.from, value);
  }
  for (const Operand x : visited) visits.push_back(cuts.value(x));
  cuts.tick(arcs.all().size());
}

// As many arcs leave a set as leave the other nodes, and those that do not leave stay inside.
Sum Network::exits(const Nodes& set, Int factor) const {
  const bool is_small = 2 * set.size() <= nodes();
  std::vector<uint8_t> inside(nodes(), !is_small);
  for (const Node node : set) inside[node] = is_small;
  Sum sum;
  for (Node node = 0; node < nodes(); ++node) {
    if (!inside[node]) continue;
    if (!is_depot(node)) sum.add(factor, visited[node]);
    for (const Arc& arc : arcs.leaving(node)) {
      if (is_depot(node) != bool(inside[arc.to]))
        sum.add(is_depot(node) ? factor : -factor, operand(arc));
    }
  }
  return sum;
}

namespace {

class RouteCuts final : public Separator {
 public:
  explicit RouteCuts(Network network) : network_(std::move(network)) {}

  void separate(Cuts& cuts) override {
    network_.read(cuts);
    const size_t before = cuts.size();
    if (!network_.quantities.empty()) {
      separate_capacities(network_, cuts);
      separate_late_paths(network_, cuts);
    }
    const bool may_skip = std::ranges::min(network_.visits) < 0.99;
    if (may_skip || cuts.size() < before + 5) separate_subtours(network_, cuts);
    if (cuts.size() < before + 5) separate_blossoms(network_, cuts);
  }

 private:
  Network network_;
};

void read_quantity(Linearizer& r, const flat::Constraint& c, Network& network) {
  const fd::Accumulation rule{c.numbers(3), c.numbers(4), c.number(5), fd::Waiting(c.number(6))};
  Quantity quantity{rule, r.loader.views(c.numbers(2)), {}, rule.limit - rule.opens[0]};
  if (quantity.capacity <= 0) return;
  quantity.demands.assign(network.nodes(), quantity.capacity);
  for (const Arc& arc : network.arcs.all()) {
    const Int amount = rule.amount(arc.from, arc.to);
    if (amount < 0) return;
    quantity.demands[arc.to] = std::min(quantity.demands[arc.to], amount);
  }
  network.quantities.push_back(std::move(quantity));
}

void post_fleet(Linearizer& r, const Network& network, Int vehicles) {
  Sum departures;
  for (const Arc& arc : network.arcs.leaving(0)) departures.add(1, network.operand(arc));
  Wide fewest = 0;
  for (const Quantity& quantity : network.quantities) {
    Wide required = 0;
    Sum spare;
    for (Node node = 1; node < network.nodes(); ++node) {
      required += r.min(network.visited[node]) * quantity.demands[node];
      spare.add(-quantity.demands[node], network.visited[node]);
    }
    fewest = std::max(fewest, fd::ceil_div(required, quantity.capacity));
    if (spare.entries.empty()) continue;
    for (const Arc& arc : network.arcs.leaving(0))
      spare.add(quantity.capacity, network.operand(arc));
    r.at_least(spare, 0);
  }
  r.between(departures, fewest, vehicles);
}

void relax(Linearizer& r, const flat::Constraint& c) {
  const Views successors = r.loader.views(c.numbers(0));
  const bool has_depot = c.name() == "routes";
  uint64_t arcs = 0;
  for (const View x : successors) arcs += r.engine.size(x) - 1;
  if (successors.size() < 3 || arcs == 0 || !r.affords(2 * arcs)) return;
  Network network(r, successors, has_depot ? r.loader.literals(c.numbers(1)) : std::vector<Lit>{},
                  c.name() != "circuit");
  if (r.engine.must_stop()) return;
  std::vector<Sum> entries(network.nodes());
  for (const Arc& arc : network.arcs.all()) entries[arc.to].add(1, network.operand(arc));
  for (Node node = has_depot; node < network.nodes(); ++node)
    r.equal(entries[node].add(-1, network.visited[node]), 0);
  if (has_depot) {
    for (const flat::Constraint& other : r.loader.model.constraints) {
      const auto shares = [&](size_t i) {
        return std::ranges::equal(other.numbers(i), c.numbers(i));
      };
      if (other.name() == "accumulate" && shares(0) && shares(1)) read_quantity(r, other, network);
    }
    post_fleet(r, network, c.number(2));
  }
  r.add_separator(std::make_unique<RouteCuts>(std::move(network)));
}

const Linearization circuit("circuit", relax), subcircuit("subcircuit", relax),
    routes("routes", relax);

}  // namespace
}  // namespace ariane::lcg::relaxation
