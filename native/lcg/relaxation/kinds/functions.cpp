// Arithmetic, by the convex hulls of its graphs over the root's bounds.
#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

using flat::Constraint;

namespace {

constexpr Int kMostTangents = 16;
constexpr size_t kMostCandidates = 8;

bool is_small(const Linearizer& r, std::initializer_list<Operand> xs) {
  return std::all_of(xs.begin(), xs.end(),
                     [&](Operand x) { return std::max(-r.min(x), r.max(x)) <= kLargestBound; });
}

void relax_maximum(Linearizer& r, Operands xs, Operand z) {
  if (!is_small(r, {z})) return;
  for (Operand x : xs) r.at_most({{1, x}, {-1, z}}, 0);
  std::erase_if(xs, [&](Operand x) { return r.max(x) < r.min(z); });
  if (xs.size() == 1) return r.at_most({{1, z}, {-1, xs[0]}}, 0);

  // The maximum is no further above the greatest lower bound than all are above their own.
  Sum rise{{1, z}};
  Int floor = -kLargestBound;
  Wide lows = 0;
  for (Operand x : xs) rise.add(-1, x), floor = std::max(floor, r.min(x)), lows += r.min(x);
  r.at_most(rise, floor - lows);
  if (r.level == 1 || xs.size() > kMostCandidates || !r.affords(5 * xs.size())) return;
  Sum chosen, top{{-1, z}};
  for (Operand x : xs) {
    const Operand is_greatest = r.auxiliary();
    chosen.add(1, is_greatest), top.add(r.max(x), is_greatest);
    r.at_most_if(is_greatest, {{1, z}, {-1, x}}, 0);
  }
  r.equal(chosen, 1), r.at_least(top, 0);
}

template <int kSign>
void relax_extremum(Linearizer& r, const Constraint& c) {
  Operands xs = r.handles(c.numbers(0));
  for (Operand& x : xs) x = kSign > 0 ? x : -x;
  const Operand z = r.handle(c.handle(1));
  relax_maximum(r, std::move(xs), kSign > 0 ? z : -z);
}

void relax_absolute(Linearizer& r, const Constraint& c) {
  const Operand x = r.handle(c.handle(0)), z = r.handle(c.handle(1));
  if (!is_small(r, {x})) return;
  const Int low = r.min(x), high = r.max(x);
  if (low >= 0 || high <= 0) return r.equal({{low >= 0 ? 1 : -1, x}, {-1, z}}, 0);
  r.at_most({{1, x}, {-1, z}}, 0), r.at_most({{-1, x}, {-1, z}}, 0);
  r.at_most({{high - low, z}, {-high - low, x}}, Wide{-2} * low * high);
}

// Below the chord, and above the lines through neighbouring whole points.
void relax_square(Linearizer& r, Operand x, Operand z) {
  const Int low = r.min(x), high = r.max(x), lines = std::min(high - low, kMostTangents);
  r.at_most({{1, z}, {-low - high, x}}, -Wide{low} * high);
  for (Int i = 0; i < lines; ++i) {
    const Int at = lines == 1 ? low : low + (high - 1 - low) * i / (lines - 1);
    r.at_least({{1, z}, {-2 * at - 1, x}}, -Wide{at} * (at + 1));
  }
}

// McCormick (1976): the product of the distances from two bounds has a known sign.
void relax_product(Linearizer& r, Operand x, Operand y, Operand z) {
  if (!is_small(r, {x, y})) return;
  if (x.is_constant()) std::swap(x, y);
  if (y.is_constant()) return r.equal({{y.offset, x}, {-1, z}}, 0);
  if (x.column == y.column && x.sign == y.sign && x.offset == y.offset)
    return relax_square(r, x, z);
  if (r.level == 1 && std::min(r.max(x) - r.min(x), r.max(y) - r.min(y)) > 1) return;
  for (const Int a : {r.min(x), r.max(x)}) {
    for (const Int b : {r.min(y), r.max(y)}) {
      const Sum sum{{1, z}, {-b, x}, {-a, y}};
      if ((a == r.min(x)) == (b == r.min(y)))
        r.at_least(sum, -Wide{a} * b);
      else
        r.at_most(sum, -Wide{a} * b);
    }
  }
}

// Only by a positive constant.
void relax_quotient(Linearizer& r, const Constraint& c) {
  const auto [divisor, most] = r.loader.bounds(c.handle(1));
  if (divisor != most || divisor <= 0) return;
  const Operand x = r.handle(c.handle(0));
  const bool truncates = c.number(3) != 0;
  r.between({{1, x}, {-divisor, r.handle(c.handle(2))}},
            truncates && r.min(x) < 0 ? 1 - divisor : 0, divisor - 1);
}

const Linearization functions_kinds[] = {
    {"maximum", relax_extremum<1>},
    {"minimum", relax_extremum<-1>},
    {"absolute", relax_absolute},
    {"quotient", relax_quotient},
    {"product",
     [](Linearizer& r, const Constraint& c) {
       relax_product(r, r.handle(c.handle(0)), r.handle(c.handle(1)), r.handle(c.handle(2)));
     }},
};

}  // namespace

}  // namespace ariane::lcg::relaxation
