// The arcs of a circuit or of routes as columns, and the part of them that the LP's point uses.
#pragma once

#include "fd/accumulation.hpp"
#include "lcg/propagators/arcs.hpp"
#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

using Node = uint32_t;
using Nodes = std::vector<Node>;

// An `accumulate` whose amounts are all 0 or more.
struct Quantity {
  fd::Accumulation rule;
  Views values;
  std::vector<Int> demands;  // the least that a visit adds, and no more than the capacity
  Int capacity;
};

class Network {
 public:
  struct Flow {
    Node to;
    double value;
  };
  using Flows = std::vector<std::vector<Flow>>;

  Network(Linearizer& r, const Views& successors, Lits firsts, bool has_skips);

  Node nodes() const { return arcs.nodes(); }
  Operand operand(const Arc& arc) const { return operands_[&arc - arcs.all().data()]; }
  Operand operand(Node from, Node to) const;
  bool is_depot(Node node) const { return arcs.has_depot && node == 0; }

  // Fills in `flows`, `edges` and `visits`.
  void read(Cuts& cuts);
  // The number of arcs that leave a set without the depot, in as few columns as may be.
  Sum exits(const Nodes& set, Int factor = 1) const;

  const Arcs arcs;
  Operands visited;
  std::optional<Node> root;  // a node that is always visited: the depot, if there is one
  std::vector<Quantity> quantities;

  Flows flows, edges;  // an edge has the flow of both its arcs, and is listed at both ends
  std::vector<double> visits;

 private:
  Operands operands_;
};

// Each adds the cuts of one family.
void separate_subtours(const Network& network, Cuts& cuts);
void separate_blossoms(const Network& network, Cuts& cuts);
void separate_capacities(const Network& network, Cuts& cuts);
void separate_late_paths(const Network& network, Cuts& cuts);

}  // namespace ariane::lcg::relaxation
