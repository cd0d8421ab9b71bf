// Successor variables as a graph, with a literal for each arc that is still possible.
#pragma once

#include "lcg/loader.hpp"

namespace ariane::lcg {

struct Arc {
  uint32_t from, to;
  Lit lit;
};

// Each node has one successor, which is itself if it is skipped.
class Arcs {
 public:
  // With `firsts`, node 0 is a depot, and they are the literals of the arcs that leave it.
  // If `exclusive`, no two nodes have one successor, unless that is the depot.
  Arcs(Loader& l, const Views& successors, Lits firsts, bool exclusive);

  uint32_t nodes() const { return uint32_t(skipped.size()); }
  std::span<const Arc> leaving(uint32_t node) const { return part(by_tail_, tails_, node); }
  std::span<const Arc> entering(uint32_t node) const { return part(by_head_, heads_, node); }
  // Self-loops are not among these: see `skipped`.
  const std::vector<Arc>& all() const { return by_tail_; }
  Lit find(uint32_t from, uint32_t to) const;

  std::vector<Lit> skipped;
  const bool has_depot;

 private:
  static std::span<const Arc> part(const std::vector<Arc>& arcs, const std::vector<size_t>& starts,
                                   uint32_t node) {
    return {arcs.data() + starts[node], arcs.data() + starts[node + 1]};
  }
  void index_by_head();

  std::vector<Arc> by_tail_, by_head_;
  std::vector<size_t> tails_{0}, heads_;
};

// For each node, the true arcs into it and out of it. An entry counts only while its literal is
// true, so going back has nothing to undo. Arcs at the depot are known only from their other end.
class ChosenArcs {
 public:
  // The propagator is to pass each tag below arcs.all().size() on to `choose`.
  ChosenArcs(Engine& e, const Arcs& arcs, Propagator& p);

  void choose(const Arc& arc) { out_[arc.from] = in_[arc.to] = arc; }
  const Arc* out(const Engine& e, uint32_t node) const { return if_true(e, out_[node]); }
  const Arc* in(const Engine& e, uint32_t node) const { return if_true(e, in_[node]); }

 private:
  static const Arc* if_true(const Engine& e, const Arc& arc) {
    return e.is_true(arc.lit) ? &arc : nullptr;
  }

  std::vector<Arc> out_, in_;
};

// Nodes that wait for a propagator's attention, each once.
class PendingNodes {
 public:
  explicit PendingNodes(uint32_t nodes) : waits_(nodes) {
    for (uint32_t node = nodes; node-- > 0;) add(node);
  }

  bool empty() const { return nodes_.empty(); }
  void add(uint32_t node) {
    if (!waits_[node]) waits_[node] = true, nodes_.push_back(node);
  }
  uint32_t take() {
    const uint32_t node = nodes_.back();
    nodes_.pop_back(), waits_[node] = false;
    return node;
  }
  // Before the first run the nodes are kept: they come from the root, which is never undone.
  void cancel() {
    while (started && !empty()) take();
  }

  bool started = false;

 private:
  std::vector<uint8_t> waits_;
  std::vector<uint32_t> nodes_;
};

// Skips every node that cannot lie on a loop with one that is visited.
void keep_connected(Engine& e, std::shared_ptr<const Arcs> arcs);

}  // namespace ariane::lcg
