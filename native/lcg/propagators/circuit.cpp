// circuit, subcircuit and routes. Each node is entered once, and no chain of chosen arcs closes
// while a node outside it must be visited: "check" and "prevent" of Francis and Stuckey (2014).
#include <utility>

#include "lcg/propagators/arcs.hpp"

namespace ariane::lcg {
namespace {

// A depot is never skipped and is part of no chain, so with one, no chain may close at all.
class Chains final : public Propagator {
 public:
  Chains(Engine& e, std::shared_ptr<const Arcs> arcs)
      : arcs_(std::move(arcs)),
        chosen_(e, *arcs_, *this),
        pending_(arcs_->nodes()),
        chain_of_(arcs_->nodes()) {
    for (uint32_t node = 0; node < arcs_->nodes(); ++node) {
      const Lit skipped = arcs_->skipped[node];
      if (e.is_false(skipped)) witnesses_.push_back(node);
    }
    for (uint32_t node = 0; node < arcs_->nodes() && !arcs_->has_depot; ++node) {
      const Lit skipped = arcs_->skipped[node];
      if (e.is_false(skipped) || e.is_true(skipped)) continue;
      witnesses_.push_back(node);
      e.on_true(negated(skipped), *this, int32_t(arcs_->all().size()));
    }
  }

  bool notify(Engine&, int32_t tag) override {
    if (size_t(tag) == arcs_->all().size()) return pending_.add(unwitnessed_), true;
    const Arc& arc = arcs_->all()[tag];
    if (!is_link(&arc)) return false;
    chosen_.choose(arc), pending_.add(arc.from);
    return true;
  }

  void cancel() override { pending_.cancel(); }

  bool propagate(Engine& e) override {
    pending_.started = true;
    for (const uint64_t before = chains_; !pending_.empty();) {
      const uint32_t node = pending_.take();
      if (chain_of_[node] <= before && !examine(e, node)) return false;
    }
    return true;
  }

 private:
  bool is_link(const Arc* arc) const {
    return arc && !(arcs_->has_depot && !(arc->from && arc->to));
  }

  // Marks the node as part of the present chain, unless it is so already.
  bool join(uint32_t node) { return std::exchange(chain_of_[node], chains_) != chains_; }

  bool examine(Engine& e, uint32_t node) {
    ++chains_, join(node), reason_.clear();
    const auto because = [&](const Arc* arc) {
      if (arc->lit != kTrueLit) reason_.push_back(arc->lit);
    };
    uint32_t head = node, tail = node, length = 1;
    for (const Arc* arc; is_link(arc = chosen_.out(e, tail)); tail = arc->to, ++length) {
      because(arc);
      if (!join(arc->to)) return skip_the_rest(e);
    }
    for (const Arc* arc; is_link(arc = chosen_.in(e, head)); head = arc->from, ++length) {
      because(arc);
      if (!join(arc->from)) return skip_the_rest(e);
    }
    e.tick(2 * length);
    const Lit closing = arcs_->find(tail, head);
    if (e.is_false(closing)) return true;
    if (!add_witness(e)) return unwitnessed_ = node, true;
    return e.post(negated(closing), reason_);
  }

  // Adds to the reason that some node outside the chain is visited, if one is.
  bool add_witness(const Engine& e) {
    for (const uint32_t node : witnesses_) {
      if (chain_of_[node] == chains_ || !e.is_false(arcs_->skipped[node])) continue;
      reason_.push_back(negated(arcs_->skipped[node]));
      return true;
    }
    return false;
  }

  bool skip_the_rest(Engine& e) {
    if (add_witness(e)) return e.fail(reason_);
    for (const uint32_t node : witnesses_) {
      if (chain_of_[node] != chains_ && !e.post(arcs_->skipped[node], reason_)) return false;
    }
    return true;
  }

  std::shared_ptr<const Arcs> arcs_;
  ChosenArcs chosen_;
  PendingNodes pending_;
  std::vector<uint32_t> witnesses_;  // those that are never skipped come first
  std::vector<uint64_t> chain_of_;
  uint64_t chains_ = 0;
  uint32_t unwitnessed_ = 0;  // a node of the last chain that had no witness outside it
  Atoms reason_;
};

void post_loops(Loader& l, std::shared_ptr<const Arcs> arcs) {
  Engine& e = l.engine;
  std::vector<Lit> ways;
  for (uint32_t node = arcs->has_depot; node < arcs->nodes(); ++node) {
    if (e.refuted() || e.must_stop()) return;
    ways.clear();
    if (!e.is_false(arcs->skipped[node])) ways.push_back(arcs->skipped[node]);
    for (const Arc& arc : arcs->entering(node)) ways.push_back(arc.lit);
    if (ways.size() != 1 || !e.is_true(ways[0])) l.exactly_one(ways);
  }
  e.add<Chains>(Priority::kCheap, arcs);
  keep_connected(e, arcs);
}

std::vector<Term> sum_of(Engine& e, std::span<const Arc> arcs, Int coefficient) {
  std::vector<Term> terms;
  for (const Arc& arc : arcs) terms.push_back({coefficient, e.as_view(arc.lit)});
  return terms;
}

const Encoding circuit("circuit", [](Loader& l, const flat::Constraint& c) {
  const auto arcs = std::make_shared<Arcs>(l, l.views(c.numbers(0)), Lits{}, true);
  if (arcs->nodes() < 2) return;
  for (Lit& skipped : arcs->skipped) {
    if (skipped != kFalseLit) l.engine.clause({Atom(negated(std::exchange(skipped, kFalseLit)))});
  }
  post_loops(l, arcs);
});

const Encoding subcircuit("subcircuit", [](Loader& l, const flat::Constraint& c) {
  const auto arcs = std::make_shared<Arcs>(l, l.views(c.numbers(0)), Lits{}, true);
  if (arcs->nodes() >= 2) post_loops(l, arcs);
});

const Encoding routes("routes", [](Loader& l, const flat::Constraint& c) {
  const auto arcs =
      std::make_shared<Arcs>(l, l.views(c.numbers(0)), l.literals(c.numbers(1)), true);
  post_loops(l, arcs);
  Engine& e = l.engine;
  if (e.refuted() || e.must_stop()) return;
  std::vector<Term> departures = sum_of(e, arcs->leaving(0), 1);
  l.linear(departures, flat::Relation::kAtMost, c.number(2));
  l.linear(sum_of(e, arcs->entering(0), 1), flat::Relation::kAtMost, c.number(2));
});

}  // namespace
}  // namespace ariane::lcg
