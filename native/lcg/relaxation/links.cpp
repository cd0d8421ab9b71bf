// Ties the literals [x = v] and [x ≥ v] that have columns to each other and to x, by the convex
// hull.
#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

namespace {

// The least value of the set, from `from` on, that is not taken.
template <class Taken>
Int first_free(const Intervals& set, Int from, Taken is_taken) {
  auto piece =
      std::partition_point(set.begin(), set.end(), [&](fd::Interval i) { return i.high < from; });
  for (; piece != set.end(); ++piece) {
    for (Int value = std::max(from, piece->low); value <= piece->high; ++value) {
      if (!is_taken(value)) return value;
    }
  }
  return fd::kInfinity;
}

}  // namespace

void Linearizer::link_literals() {
  std::vector<std::vector<Choice>> thresholds(engine.integers());
  for (const Source& source : program_.sources) {
    if (source.lit == kNoLit) continue;
    Lit lit = source.lit;
    if (engine.meaning(lit).is_literal()) continue;
    if (engine.meaning(lit).side & 1) lit = negated(lit);
    thresholds[engine.meaning(lit).side >> 1].push_back({engine.meaning(lit).bound, of(lit)});
  }
  for (uint32_t variable = 0; variable < thresholds.size() && !engine.tick(1); ++variable) {
    const View x = View::of(variable);
    if (!engine.fixed(x) && (engine.has_equalities(x) || !thresholds[variable].empty()))
      link(x, std::move(thresholds[variable]));
  }
}

// The thresholds cut the domain into cells. The share of a cell that its equality literals leave
// lies on its other values.
void Linearizer::link(View x, std::vector<Choice> thresholds) {
  std::vector<Choice> equalities;
  engine.for_each_equality(x, [&](Int value, Lit lit) {
    if (program_.of_literal(lit) != kNoColumn && !engine.is_false(lit))
      equalities.push_back({value, of(lit)});
  });
  // At the ends of the domain, one literal is of both sorts.
  std::erase_if(thresholds, [&](const Choice& threshold) {
    const auto is_same = [&](const Choice& end) {
      return end.taken.column == threshold.taken.column;
    };
    return !equalities.empty() && (is_same(equalities.front()) || is_same(equalities.back()));
  });
  const bool has_column = program_.of_integer(x.variable()) != kNoColumn;
  if (equalities.size() + thresholds.size() + has_column < 2) return;

  const auto by_value = [](const Choice& a, const Choice& b) { return a.value < b.value; };
  const auto is_taken = [&](Int value) {
    return std::binary_search(equalities.begin(), equalities.end(), Choice{value, {}}, by_value);
  };
  std::sort(thresholds.begin(), thresholds.end(), by_value);
  const Int base = engine.min(x);
  thresholds.insert(thresholds.begin(), {base, Operand::constant(1)});
  thresholds.push_back({engine.max(x) + 1, Operand::constant(0)});
  const Intervals upwards = engine.domain(x), downwards = engine.domain(-x);

  Sum least, most;
  bool exact = true;
  auto next = equalities.begin();
  for (size_t cell = 0; cell + 1 < thresholds.size(); ++cell) {
    const auto& [from, inside] = thresholds[cell];
    const auto& [after, beyond] = thresholds[cell + 1];
    Int low = first_free(upwards, from, is_taken);
    Int high = -first_free(downwards, 1 - after, [&](Int value) { return is_taken(-value); });
    const bool is_covered = low >= after;
    if (is_covered) low = high = from;
    exact &= low == high;
    Sum rest{{1, inside}, {-1, beyond}};
    least.add(Wide{low} - base, inside).add(Wide{base} - low, beyond);
    most.add(Wide{high} - base, inside).add(Wide{base} - high, beyond);
    for (; next != equalities.end() && next->value < after; ++next) {
      rest.add(-1, next->taken);
      least.add(Wide{next->value} - low, next->taken),
          most.add(Wide{next->value} - high, next->taken);
    }
    between(rest, 0, is_covered ? 0 : Program::kNoLimit);
  }
  if (!has_column) return;
  least.add(-1, of(x)), most.add(-1, of(x));
  if (exact) return equal(least, -Wide{base});
  at_most(least, -Wide{base}), at_least(most, -Wide{base});
}

}  // namespace ariane::lcg::relaxation
