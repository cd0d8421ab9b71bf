// Linear relations and logic. A condition becomes a big-M term.
#include "lcg/relaxation/linearizer.hpp"

namespace ariane::lcg::relaxation {

using flat::Constraint;
using flat::Relation;

namespace {

constexpr uint64_t kMostValuesCompared = 32;

Sum sum_of(Linearizer& r, flat::Numbers terms) {
  Sum sum;
  sum.entries.reserve(terms.size() / 2 + 1);
  for (size_t i = 0; i < terms.size(); i += 2) sum.add(terms[i], r.handle(Handle(terms[i + 1])));
  return sum;
}

Sum opposite(Sum sum) { return sum.negate(), sum; }

Sum count_of(std::span<const Operand> literals) {
  Sum sum;
  for (Operand literal : literals) sum.add(1, literal);
  return sum;
}

Operand enforcement(Linearizer& r, const Constraint& c) {
  return c.enforcement == flat::kNoHandle ? Operand::constant(1) : r.handle(c.enforcement);
}

bool is_open(const Linearizer& r, Handle x) {
  return x != flat::kNoHandle && r.loader.bounds(x).low < r.loader.bounds(x).high;
}

// Big-M rows are weak, unless all the other columns are binary.
bool is_worth_a_condition(const Linearizer& r, flat::Numbers terms) {
  size_t wide = 0, open = 0;
  for (size_t i = 1; i < terms.size() && r.level == 1; i += 2) {
    const auto [low, high] = r.loader.bounds(Handle(terms[i]));
    wide += low + 1 < high, open += low < high;
  }
  return wide == 0 || open == 1;
}

// Whether the literal is the engine's own for a bound or a value of the one open variable. Such
// literals are linked at the end, and only if some row has them.
bool names_a_value(const Linearizer& r, Handle name, flat::Numbers terms) {
  const Lit lit = r.loader.find_literal(name);
  std::optional<View> x;
  for (size_t i = 1; i < terms.size(); i += 2) {
    if (!is_open(r, Handle(terms[i]))) continue;
    if (x || !(x = r.loader.find_view(Handle(terms[i])))) return false;
  }
  if (!x || !is_open(r, name)) return !x;
  if (lit == kNoLit) return false;
  if (const Atom bound = r.engine.meaning(lit); !bound.is_literal())
    return bound.side >> 1 == x->variable();
  return r.owner_of(lit) == x->variable();
}

void relate(Linearizer& r, Operand condition, const Sum& sum, Relation relation, Wide constant) {
  if (r.max(condition) == 0) return;
  if (relation == Relation::kAtMost) return r.at_most_if(condition, sum, constant);
  if (relation == Relation::kEqual) {
    if (r.min(condition) == 1) return r.equal(sum, constant);
    r.at_most_if(condition, sum, constant), r.at_most_if(condition, opposite(sum), -constant);
    return;
  }
  // Only the ends of a range can be ruled out.
  Wide least = sum.constant, most = sum.constant;
  for (const auto [column, coefficient] : sum.entries) {
    const Wide a = fd::times(coefficient, r.min({column, 1, 0}));
    const Wide b = fd::times(coefficient, r.max({column, 1, 0}));
    if (std::max(fd::magnitude(a), fd::magnitude(b)) > fd::kLargest) return;
    least += std::min(a, b), most += std::max(a, b);
  }
  if (constant == most) r.at_most_if(condition, sum, constant - 1);
  if (constant == least) r.at_most_if(condition, opposite(sum), -constant - 1);
}

void relate_iff(Linearizer& r, Operand literal, const Sum& sum, Relation relation, Wide constant) {
  relate(r, literal, sum, relation, constant);
  if (relation == Relation::kAtMost)
    relate(r, !literal, opposite(sum), relation, -constant - 1);
  else
    relate(r, !literal, sum, relation == Relation::kEqual ? Relation::kNotEqual : Relation::kEqual,
           constant);
}

// The literal is 1 just when x = y, value by value.
bool compare_values(Linearizer& r, View x, View y, Operand literal) {
  const Engine& e = r.engine;
  if (r.level == 1 || !e.has_equalities(x) || !e.has_equalities(y) ||
      std::max(e.size(x), e.size(y)) > kMostValuesCompared || !r.affords(9 * e.size(x)))
    return false;
  for (const auto& [value, left] : r.choices(x)) {
    const Operand right = r.equals(y, value);
    r.at_most({{1, left}, {1, right}, {-1, literal}}, 1);
    r.at_most({{1, left}, {-1, right}, {1, literal}}, 1);
    r.at_most({{-1, left}, {1, right}, {1, literal}}, 1);
  }
  return true;
}

void relax_linear(Linearizer& r, const Constraint& c) {
  if (is_open(r, c.enforcement) && !is_worth_a_condition(r, c.numbers(0))) return;
  const Operand condition = enforcement(r, c);
  if (r.max(condition) == 1)
    relate(r, condition, sum_of(r, c.numbers(0)), Relation(c.number(1)), c.wide(2));
}

void relax_iff(Linearizer& r, flat::Numbers terms, Relation relation, Wide constant, Handle name) {
  if (names_a_value(r, name, terms)) return;
  if (is_open(r, name) && !is_worth_a_condition(r, terms)) return;
  const Operand literal = r.handle(name);
  if (relation != Relation::kAtMost && terms.size() == 4 && terms[0] == -terms[2] &&
      terms[0] != 0 && constant == 0) {
    const std::optional<View> x = r.loader.find_view(Handle(terms[1]));
    const std::optional<View> y = r.loader.find_view(Handle(terms[3]));
    if (x && y && compare_values(r, *x, *y, relation == Relation::kEqual ? literal : !literal))
      return;
  }
  const Sum sum = sum_of(r, terms);
  relate_iff(r, literal, sum, relation, constant);
  if (relation == Relation::kAtMost || sum.entries.size() != 2 || sum.too_large) return;

  // Of two columns on 0 and 1, each corner settles the literal.
  const Operand a{sum.entries[0].column, 1, 0}, b{sum.entries[1].column, 1, 0};
  if (r.min(a) != 0 || r.max(a) != 1 || r.min(b) != 0 || r.max(b) != 1) return;
  for (int corner = 0; corner < 4; ++corner) {
    const Wide value = sum.constant + (corner & 1) * sum.entries[0].coefficient +
                       (corner >> 1) * sum.entries[1].coefficient;
    const bool holds = (value == constant) == (relation == Relation::kEqual);
    r.at_least(
        {{1, corner & 1 ? !a : a}, {1, corner >> 1 ? !b : b}, {1, holds ? literal : !literal}}, 1);
  }
}

void relax_linear_iff(Linearizer& r, const Constraint& c) {
  relax_iff(r, c.numbers(0), Relation(c.number(1)), c.wide(2), c.handle(3));
}

void relax_equal_iff(Linearizer& r, const Constraint& c) {
  const Int terms[] = {1, c.number(0), -1, c.number(1)};
  relax_iff(r, terms, Relation::kEqual, 0, c.handle(2));
}

void relax_equal(Linearizer& r, const Constraint& c) {
  const std::optional<View> x = r.loader.find_view(c.handle(0));
  if (x != r.loader.find_view(c.handle(1)))
    r.equal({{1, r.handle(c.handle(0))}, {-1, r.handle(c.handle(1))}}, 0);
}

// condition ≤ [x in set], or the two are equal.
void relax_membership(Linearizer& r, Handle handle, const Intervals& set, Operand condition,
                      bool both_ways) {
  const View x = r.loader.view(handle);
  if (set.empty() || r.engine.fixed(x)) return;
  if (r.engine.has_equalities(x) && r.can_list(x) && r.affords(r.engine.size(x))) {
    Sum inside{{-1, condition}};
    auto piece = set.begin();
    for (const auto& [value, taken] : r.choices(x)) {
      while (piece != set.end() && piece->high < value) ++piece;
      if (piece != set.end() && piece->low <= value) inside.add(1, taken);
    }
    return r.between(inside, 0, both_ways ? 0 : Program::kNoLimit);
  }
  r.at_most_if(condition, {{1, r.of(x)}}, set.back().high);
  r.at_most_if(condition, {{-1, r.of(x)}}, -Wide{set.front().low});
}

void relax_member(Linearizer& r, const Constraint& c) {
  if (is_open(r, c.enforcement))
    relax_membership(r, c.handle(0), c.domain(1), r.handle(c.enforcement), false);
}

void relax_member_iff(Linearizer& r, const Constraint& c) {
  const Int terms[] = {1, c.number(0)};
  if (is_open(r, c.handle(2)) && !names_a_value(r, c.handle(2), terms))
    relax_membership(r, c.handle(0), c.domain(1), r.handle(c.handle(2)), true);
}

void relax_clause(Linearizer& r, const Constraint& c) {
  for (Int x : c.numbers(0)) {
    if (r.loader.bounds(Handle(x)).low > 0) return;
  }
  r.at_least(count_of(r.handles(c.numbers(0))).add(1, !enforcement(r, c)), 1);
}

void relax_any_iff(Linearizer& r, const Constraint& c) {
  const Operands literals = r.handles(c.numbers(0));
  const Operand any = r.handle(c.handle(1));
  r.at_least(count_of(literals).add(-1, any), 0);
  if (any.is_constant()) return;
  for (Operand literal : literals) r.at_most({{1, literal}, {-1, any}}, 0);
}

void relax_at_most_one(Linearizer& r, const Constraint& c) {
  r.at_most(count_of(r.handles(c.numbers(0))), 1);
}

void relax_exactly_one(Linearizer& r, const Constraint& c) {
  r.equal(count_of(r.handles(c.numbers(0))), 1);
}

const Linearization linear_kinds[] = {
    {"linear", relax_linear},
    {"linear_iff", relax_linear_iff},
    {"equal", relax_equal},
    {"equal_iff", relax_equal_iff},
    {"member", relax_member},
    {"member_iff", relax_member_iff},
    {"clause", relax_clause},
    {"any_iff", relax_any_iff},
    {"at_most_one", relax_at_most_one},
    {"exactly_one", relax_exactly_one},
};

}  // namespace

}  // namespace ariane::lcg::relaxation
