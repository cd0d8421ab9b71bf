// Constraints that count the variables that take each value.
#include <cmath>

#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

using flat::Constraint;

namespace {

using SumsByValue = std::map<Int, Sum>;

// By value, the weight of the variables that take it. None if that would be too much to list.
std::optional<SumsByValue> sums_by_value(Linearizer& r, const Views& xs,
                                         flat::Numbers weights = {}) {
  uint64_t entries = 0;
  for (View x : xs) {
    if (!r.can_list(x)) return std::nullopt;
    entries += r.engine.size(x);
  }
  if (entries == xs.size() || !r.affords(2 * entries)) return std::nullopt;
  SumsByValue sums;
  for (size_t i = 0; i < xs.size(); ++i) {
    for (const auto& [value, taken] : r.choices(xs[i]))
      sums[value].add(weights.empty() ? 1 : weights[i], taken);
  }
  return sums;
}

// Cuts for all_different: any k of the variables add up to at least k consecutive values from their
// least (Williams and Yan, 2001).
class Spread final : public Separator {
 public:
  explicit Spread(Operands xs) : xs_(std::move(xs)) {}

  void separate(Cuts& cuts) override {
    for (int side = 0; side < 2; ++side) {
      separate_below(cuts);
      for (Operand& x : xs_) x = -x;
    }
  }

 private:
  void separate_below(Cuts& cuts) {
    std::stable_sort(xs_.begin(), xs_.end(),
                     [&](Operand a, Operand b) { return cuts.value(a) < cuts.value(b); });
    cuts.tick(8 * xs_.size());
    Sum sum;
    double total = 0, deepest = 0.01;
    Int low = fd::kInfinity;
    size_t best = 0;
    Wide limit = 0;
    for (size_t count = 1; count <= xs_.size(); ++count) {
      const Operand x = xs_[count - 1];
      const Range range = cuts.program.roots[x.column];
      low = std::min(low, x.offset + (x.sign > 0 ? range.low : -range.high));
      total += cuts.value(x);
      const Wide least = Wide{low} * Int(count) + Int(count * (count - 1) / 2);
      const double depth = (double(least) - total) / std::sqrt(double(count));
      if (depth > deepest) deepest = depth, best = count, limit = least;
    }
    for (size_t i = 0; i < best; ++i) sum.add(1, xs_[i]);
    if (best > 0) cuts.at_least(sum, limit);
  }

  Operands xs_;
};

void relax_different(Linearizer& r, const Views& xs, const Intervals& except) {
  const std::optional<SumsByValue> sums = sums_by_value(r, xs);
  if (!sums) return;
  const bool is_permutation = except.empty() && sums->size() == xs.size();
  for (const auto& [value, sum] : *sums) {
    const auto has_value = [&, v = value](fd::Interval i) { return i.low <= v && v <= i.high; };
    if (std::none_of(except.begin(), except.end(), has_value)) r.between(sum, is_permutation, 1);
  }
}

void relax_all_different(Linearizer& r, const Constraint& c) {
  const Views xs = r.loader.views(c.numbers(0));
  const auto is_encoded = [&](View x) { return r.engine.fixed(x) || r.engine.has_equalities(x); };
  if (std::all_of(xs.begin(), xs.end(), is_encoded)) return relax_different(r, xs, {});
  if (r.level == 1) return;
  Operands open = r.handles(c.numbers(0));
  std::erase_if(open, [](Operand x) { return x.is_constant(); });
  r.add_separator(std::make_unique<Spread>(std::move(open)));
}

void relax_inverse(Linearizer& r, const Constraint& c) {
  const Views xs = r.loader.views(c.numbers(0)), ys = r.loader.views(c.numbers(1));
  uint64_t entries = 0;
  for (const Views* side : {&xs, &ys}) {
    for (View x : *side) {
      if (!r.can_list(x) || r.engine.min(x) < 0 || r.engine.max(x) >= Int(ys.size())) return;
      entries += r.engine.size(x);
    }
  }
  if (xs.size() != ys.size() || !r.affords(2 * entries)) return;
  for (size_t i = 0; i < xs.size(); ++i) {
    for (const auto& [j, taken] : r.choices(xs[i]))
      r.equal({{1, taken}, {-1, r.equals(ys[size_t(j)], Int(i))}}, 0);
  }
}

void relax_counts(Linearizer& r, const Views& xs, flat::Numbers values, flat::Numbers counts) {
  if (!r.affords(uint64_t{xs.size()} * values.size())) return;
  for (size_t i = 0; i < values.size(); ++i) {
    Sum sum{{-1, r.handle(Handle(counts[i]))}};
    for (View x : xs) sum.add(1, r.equals(x, values[i]));
    r.equal(sum, 0);
  }
}

void relax_bin_packing(Linearizer& r, const Constraint& c) {
  const Operands loads = r.handles(c.numbers(0));
  std::optional<SumsByValue> sums = sums_by_value(r, r.loader.views(c.numbers(1)), c.numbers(2));
  Sum all;
  for (size_t bin = 0; bin < loads.size(); ++bin) {
    all.add(1, loads[bin]);
    if (sums) r.equal((*sums)[Int(bin)].add(-1, loads[bin]), 0);
  }
  Wide total = 0;
  for (Int weight : c.numbers(2)) total += weight;
  r.equal(all, total);
}

void relax_n_values(Linearizer& r, const Constraint& c) {
  if (r.level == 1) return;
  std::optional<SumsByValue> sums = sums_by_value(r, r.loader.views(c.numbers(0)));
  if (!sums) return;
  Sum all{{-1, r.handle(c.handle(1))}};
  for (auto& [value, sum] : *sums) {
    const Operand used = r.auxiliary();
    all.add(1, used);
    for (const auto [column, sign] : sum.entries)
      r.at_most({{1, {column, int32_t(sign), sign < 0}}, {-1, used}}, 0);
    r.at_most_if(!used, sum, 0);
    r.at_least(sum.add(-1, used), 0);
  }
  r.equal(all, 0);
}

const Linearization counting_kinds[] = {
    {"all_different", relax_all_different},
    {"all_different_except",
     [](Linearizer& r, const Constraint& c) {
       relax_different(r, r.loader.views(c.numbers(0)), c.domain(1));
     }},
    {"inverse", relax_inverse},
    {"count",
     [](Linearizer& r, const Constraint& c) {
       relax_counts(r, r.loader.views(c.numbers(0)), c.numbers(1), c.numbers(2));
     }},
    {"cardinality",
     [](Linearizer& r, const Constraint& c) {
       relax_counts(r, r.loader.views(c.numbers(0)), c.numbers(1), c.numbers(2));
     }},
    {"bin_packing", relax_bin_packing},
    {"n_values", relax_n_values},
};

}  // namespace

}  // namespace ariane::lcg::relaxation
