// How often one value, or each of several, occurs: sums of equality literals.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

void count(Loader& l, const flat::Constraint& c) {
  const Int value = c.number(1);
  const std::vector<ValueLiterals> groups =
      literals_by_value(l.engine, l.views(c.numbers(0)), {{value, value}});
  if (l.engine.must_stop()) return;
  count_true(l, groups.empty() ? Lits() : Lits(groups[0].lits), l.view(c.handle(2)));
}

void cardinality(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views xs = l.views(c.numbers(0)), counts = l.views(c.numbers(2));
  const flat::Numbers values = c.numbers(1);
  const std::vector<ValueLiterals> groups =
      literals_by_value(e, xs, set_of({values.begin(), values.end()}));
  std::vector<Term> totals;
  for (size_t v = 0; v < values.size() && !e.must_stop(); ++v) {
    const auto group = std::ranges::lower_bound(groups, values[v], {}, &ValueLiterals::value);
    const Lits lits =
        group != groups.end() && group->value == values[v] ? Lits(group->lits) : Lits();
    count_true(l, lits, counts[v]);
    totals.push_back({1, counts[v]});
  }
  if (e.must_stop()) return;
  const auto is_counted = [counted = set_of({values.begin(), values.end()}), &e](View x) {
    return std::ranges::all_of(e.domain(x), [&](fd::Interval piece) {
      const auto at = std::ranges::lower_bound(counted, piece.high, {}, &fd::Interval::high);
      return at != counted.end() && at->low <= piece.low;
    });
  };
  e.sum_at_most(totals, Int(xs.size()));
  for (Term& term : totals) term.coefficient = -1;
  e.sum_at_most(totals, -std::ranges::count_if(xs, is_counted));
}

const Encoding count_encoding("count", count), cardinality_encoding("cardinality", cardinality);

}  // namespace

void count_true(Loader& l, Lits lits, View total) {
  Engine& e = l.engine;
  std::vector<Term> terms{{-1, total}};
  Int sure = 0;
  for (const Lit lit : lits) {
    if (e.value(lit) == cdcl::kUnset) terms.push_back({1, e.as_view(lit)});
    sure += e.is_true(lit);
  }
  e.tick(terms.size());
  l.linear(std::move(terms), flat::Relation::kEqual, -sure);
}

}  // namespace ariane::lcg
