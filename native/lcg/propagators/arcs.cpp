#include "lcg/propagators/arcs.hpp"

#include <numeric>

namespace ariane::lcg {

Arcs::Arcs(Loader& l, const Views& successors, Lits firsts, bool exclusive)
    : skipped(successors.size(), kFalseLit), has_depot(!firsts.empty()) {
  Engine& e = l.engine;
  const Int last = Int(nodes()) - 1;
  std::vector<uint8_t> taken(nodes());
  for (uint32_t node = has_depot; exclusive && node < nodes(); ++node) {
    const Int to = e.min(successors[node]);
    if (e.fixed(successors[node]) && to >= has_depot && to <= last) taken[to] = true;
    if (has_depot && e.is_true(firsts[node])) taken[node] = true;
  }
  Intervals free;
  for (Int to = 0; to <= last; ++to) {
    if (!taken[to]) fd::extend(free, {to, to});
  }
  const auto add = [&](uint32_t from, uint32_t to, Lit lit) {
    if (from == to) {
      skipped[from] = lit;
    } else if (!e.is_false(lit)) {
      by_tail_.push_back({from, to, lit});
    }
  };
  for (uint32_t from = 0; from < nodes(); tails_.push_back(by_tail_.size()), ++from) {
    const View x = successors[from];
    if (has_depot && from == 0) {
      for (uint32_t to = 1; to < nodes(); ++to) add(0, to, firsts[to]);
    } else if (e.fixed(x) && e.min(x) >= 0 && e.min(x) <= last) {
      add(from, uint32_t(e.min(x)), kTrueLit);
    } else if (!e.refuted() && !e.tick(nodes())) {
      if (!e.restrict_domain(x, free) && (e.min(x) < 0 || e.max(x) > last))
        l.member(x, {{0, last}});
      for (const auto [low, high] : e.domain(x)) {
        for (Int to = std::max<Int>(low, 0); to <= std::min(high, last); ++to) {
          const Lit lit = e.equals(x, to);
          taken[to] ? e.clause({Atom(negated(lit))}) : add(from, uint32_t(to), lit);
        }
      }
    }
  }
  index_by_head();
}

void Arcs::index_by_head() {
  heads_.assign(nodes() + 2, 0);
  for (const Arc& arc : by_tail_) ++heads_[arc.to + 2];
  std::partial_sum(heads_.begin(), heads_.end(), heads_.begin());
  by_head_.resize(by_tail_.size());
  for (const Arc& arc : by_tail_) by_head_[heads_[arc.to + 1]++] = arc;
}

Lit Arcs::find(uint32_t from, uint32_t to) const {
  const std::span<const Arc> arcs = leaving(from);
  const auto arc = std::partition_point(arcs.begin(), arcs.end(), [&](Arc a) { return a.to < to; });
  return arc != arcs.end() && arc->to == to ? arc->lit : kFalseLit;
}

ChosenArcs::ChosenArcs(Engine& e, const Arcs& arcs, Propagator& p)
    : out_(arcs.nodes(), {0, 0, kFalseLit}), in_(out_) {
  int32_t tag = 0;
  for (const Arc& arc : arcs.all()) {
    e.is_true(arc.lit) ? choose(arc) : e.on_true(arc.lit, p, tag);
    ++tag;
  }
}

}  // namespace ariane::lcg
