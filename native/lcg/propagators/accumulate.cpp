// A load or a time along routes. Bounds pass along the chosen arcs, and an open arc is removed when
// the value at its tail is too high for its head.
#include "fd/accumulation.hpp"
#include "lcg/propagators/arcs.hpp"

namespace ariane::lcg {
namespace {

using fd::Accumulation;
using fd::Waiting;

// Leaves out the depot, whose arcs are clauses. A rule without amounts keeps values equal.
class Accumulate final : public Propagator {
 public:
  Accumulate(Engine& e, Arcs arcs, Views values, Accumulation rule)
      : arcs_(std::move(arcs)),
        values_(std::move(values)),
        rule_(rule),
        chosen_(e, arcs_, *this),
        pending_(2 * arcs_.nodes()) {
    const int32_t first_tag = int32_t(arcs_.all().size());
    for (uint32_t node = 1; node < arcs_.nodes(); ++node) {
      e.on_min(values_[node], *this, first_tag + int32_t(2 * node));
      e.on_max(values_[node], *this, first_tag + int32_t(2 * node + 1));
    }
  }

  bool notify(Engine&, int32_t tag) override {
    if (size_t(tag) >= arcs_.all().size()) return pending_.add(tag - arcs_.all().size()), true;
    const Arc& arc = arcs_.all()[tag];
    chosen_.choose(arc), pending_.add(2 * arc.from);
    return arc.from && arc.to;
  }

  void cancel() override { pending_.cancel(); }

  bool propagate(Engine& e) override {
    pending_.started = true;
    while (!pending_.empty()) {
      const uint32_t event = pending_.take(), node = event / 2;
      if (node == 0) continue;
      const Arc *out = chosen_.out(e, node), *in = chosen_.in(e, node);
      if ((out && !follow(e, *out)) || (in && !follow(e, *in))) return false;
      if (event % 2 == 0 && !out && !prune(e, arcs_.leaving(node))) return false;
      if (event % 2 == 1 && !in && !prune(e, arcs_.entering(node))) return false;
    }
    return true;
  }

 private:
  Int amount_of(const Arc& arc) const {
    return rule_.amounts.empty() ? 0 : rule_.amount(arc.from, arc.to);
  }

  bool follow(Engine& e, const Arc& arc) {
    if (!arc.from || !arc.to) return true;
    e.tick(6);
    const View reached = values_[arc.from], y = values_[arc.to];
    const Int amount = amount_of(arc);
    if (!push(e, reached, amount, y, arc.lit) || !push(e, -y, amount, -reached, arc.lit))
      return false;
    if (rule_.waiting == Waiting::kFreely) return true;
    const bool may_wait = rule_.waiting == Waiting::kUntilOpen;
    const Int opens = may_wait ? rule_.opens[arc.to] : 0;
    if (may_wait && e.max(reached) + amount < opens)
      return e.post(at_most(y, opens), {arc.lit, at_most(reached, opens - amount)});
    if (!push(e, -reached, -amount, -y, arc.lit)) return false;
    return (may_wait && e.min(y) <= opens) || push(e, y, -amount, reached, arc.lit);
  }

  // y ≥ x + gap.
  static bool push(Engine& e, View x, Int gap, View y, Lit arc) {
    const Int bound = e.min(x) + gap;
    return bound <= e.min(y) || e.post(at_least(y, bound), {arc, e.min_atom(x)});
  }

  bool prune(Engine& e, std::span<const Arc> arcs) {
    e.tick(arcs.size());
    for (const Arc& arc : arcs) {
      if (e.is_false(arc.lit) || !arc.from || !arc.to) continue;
      const View x = values_[arc.from], y = values_[arc.to];
      const Int least = e.max(y) - amount_of(arc) + 1;
      if (e.min(x) >= least && !e.post(negated(arc.lit), {at_least(x, least), e.max_atom(y)}))
        return false;
    }
    return true;
  }

  Arcs arcs_;
  Views values_;
  Accumulation rule_;
  ChosenArcs chosen_;
  PendingNodes pending_;  // twice a node if its minimum rose, and one more if its maximum fell
};

void imply(Engine& e, Lit condition, Atom fact) {
  if (!e.is_false(condition) && !e.is_true(fact)) e.clause({negated(condition), fact});
}

void post_ends(Engine& e, const Arcs& arcs, const Views& values, const Accumulation& rule) {
  for (uint32_t node = 0; node < arcs.nodes(); ++node) {
    const View x = values[node];
    const Lit is_skipped = node == 0 ? kTrueLit : arcs.skipped[node];
    imply(e, rule.waiting == Waiting::kNever ? is_skipped : kTrueLit,
          at_least(x, rule.opens[node]));
    imply(e, is_skipped, at_most(x, rule.opens[node]));
  }
  for (const Arc& arc : arcs.leaving(0)) {
    const Int earliest = rule.after(0, arc.to, rule.opens[0]);
    imply(e, arc.lit, at_least(values[arc.to], earliest));
    if (rule.waiting != Waiting::kFreely) imply(e, arc.lit, at_most(values[arc.to], earliest));
  }
  for (const Arc& arc : arcs.entering(0))
    imply(e, arc.lit, at_most(values[arc.from], rule.limit - rule.amount(arc.from, 0)));
}

const Encoding accumulate("accumulate", [](Loader& l, const flat::Constraint& c) {
  Arcs arcs(l, l.views(c.numbers(0)), l.literals(c.numbers(1)), false);
  const Views values = l.views(c.numbers(2));
  const Accumulation rule{c.numbers(3), c.numbers(4), c.number(5), Waiting(c.number(6))};
  post_ends(l.engine, arcs, values, rule);
  l.engine.add<Accumulate>(Priority::kMedium, std::move(arcs), values, rule);
});

// A vehicle's label is accumulated with no amounts, so it stays equal along its route.
const Encoding vehicles("vehicles", [](Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  Arcs arcs(l, l.views(c.numbers(0)), l.literals(c.numbers(1)), false);
  const Views labels = l.views(c.numbers(2));
  const Int fleet = c.number(3);
  for (uint32_t node = 0; node < arcs.nodes(); ++node) {
    const Lit is_skipped = node == 0 ? kTrueLit : arcs.skipped[node];
    l.member(labels[node], {{-1, fleet - 1}});
    imply(e, is_skipped, at_most(labels[node], -1));
    imply(e, negated(is_skipped), at_least(labels[node], 0));
  }
  std::vector<Lit> starts;
  for (Int label = -1; label < fleet && !e.refuted() && !e.tick(arcs.nodes()); ++label) {
    starts.clear();
    for (const Arc& arc : arcs.leaving(0)) {
      const Lit has = e.equals(labels[arc.to], label);
      if (e.is_false(has)) continue;
      starts.push_back(e.is_true(arc.lit) ? has : e.boolean());
      if (starts.back() == has) continue;
      e.clause({Atom(negated(arc.lit)), negated(has), starts.back()});
      imply(e, starts.back(), has), imply(e, starts.back(), arc.lit);
    }
    e.at_most_one(starts);
  }
  e.add<Accumulate>(Priority::kMedium, std::move(arcs), labels,
                    Accumulation{{}, {}, 0, Waiting::kNever});
});

}  // namespace
}  // namespace ariane::lcg
