// Values appear first in a given order. A literal for each value and place says that it has
// appeared by then. For values that count upwards, those are the bounds of a running maximum.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

bool counts_up_to_the_top(const Engine& e, const Views& xs, flat::Numbers values) {
  return std::ranges::adjacent_find(values, [](Int a, Int b) { return a + 1 != b; }) ==
             values.end() &&
         values.front() > -fd::kLargest &&
         std::ranges::all_of(xs, [&](View x) { return e.max(x) <= values.back(); });
}

void by_running_maximum(Loader& l, const Views& xs, Int first) {
  Engine& e = l.engine;
  View highest = e.constant(first - 1);
  for (const View x : xs) {
    e.clause({at_most(x, e.max(highest) + 1)});
    e.precedence(x, -1, highest);
    if (e.refuted() || e.tick(8)) return;
    if (e.max(x) <= e.min(highest)) continue;
    const View next =
        e.integer({{std::max(e.min(x), e.min(highest)), std::max(e.max(x), e.max(highest))}});
    maximum(l, {highest, x}, next);
    e.precedence(next, -1, highest);
    highest = next;
  }
}

void precede(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views xs = l.views(c.numbers(0));
  const flat::Numbers values = c.numbers(1);
  if (values.size() < 2) return;
  if (counts_up_to_the_top(e, xs, values)) return by_running_maximum(l, xs, values[0]);
  for (size_t k = 1; k < values.size() && !e.tick(4 * xs.size()); ++k) {
    Lit seen = kFalseLit;
    for (size_t i = 0; i < xs.size() && !e.is_true(seen); ++i) {
      e.clause({negated(e.equals(xs[i], values[k])), seen});
      const Lit here = e.equals(xs[i], values[k - 1]), before = seen;
      if (e.is_false(here) || i + 1 == xs.size()) continue;
      seen = e.is_false(before) || e.is_true(here) ? here : e.boolean();
      e.clause({negated(before), seen}), e.clause({negated(here), seen});
      e.clause({negated(seen), before, here});
    }
  }
}

const Encoding precede_encoding("precede", precede);

}  // namespace
}  // namespace ariane::lcg
