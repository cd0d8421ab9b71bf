// Dictionary order, with a literal for each place that says all is equal before it.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

void lex_less(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const flat::Numbers xs = c.numbers(0), ys = c.numbers(1);
  const bool strict = xs.size() == ys.size() ? c.number(2) : xs.size() > ys.size();
  const size_t size = std::min(xs.size(), ys.size());
  Lit tied = kTrueLit;
  for (size_t i = 0; i < size && !e.is_false(tied); ++i) {
    const View x = l.view(Handle(xs[i])), y = l.view(Handle(ys[i]));
    if (x == y) continue;
    if (e.max(x) < e.min(y)) return;
    const bool last = i + 1 == size || e.min(x) > e.max(y);
    e.precedence(x, last && strict, y, tied);
    if (last) return;
    if (e.min(x) == e.max(y)) continue;
    const Lit still = e.boolean();
    e.clause({negated(still), tied});
    e.precedence(y, 0, x, still);
    const Int low = std::min(e.min(x), e.min(y));
    if (fd::distance(low, std::max(e.max(x), e.max(y))) == 1) {
      e.clause({negated(tied), still, at_most(x, low)});
      e.clause({negated(tied), still, at_least(y, low + 1)});
    } else {
      e.clause({negated(tied), still, l.precedes(x, 1, y)});
    }
    tied = still;
  }
  if (strict) e.clause({Atom(negated(tied))});
}

const Encoding lex_less_encoding("lex_less", lex_less);

}  // namespace
}  // namespace ariane::lcg
