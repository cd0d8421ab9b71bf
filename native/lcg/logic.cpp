// The logic_encodings of clauses and memberships.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {

namespace {

constexpr uint64_t kMostValuesToList = 64;

void post_clause(Loader& l, const flat::Constraint& c) {
  std::vector<Lit> lits = l.literals(c.numbers(0));
  lits.push_back(negated(l.enforcement(c)));
  l.engine.clause(lits);
}

void post_any_iff(Loader& l, const flat::Constraint& c) {
  std::vector<Lit> lits = l.literals(c.numbers(0));
  const Lit any = l.literal(c.handle(1));
  for (Lit lit : lits) l.engine.clause({negated(lit), any});
  lits.push_back(negated(any));
  l.engine.clause(lits);
}

void post_member(Loader& l, const flat::Constraint& c) {
  l.member(l.view(c.handle(0)), c.domain(1), l.enforcement(c));
}

void post_member_iff(Loader& l, const flat::Constraint& c) {
  const View x = l.view(c.handle(0));
  const Lit inside = l.literal(c.handle(2));
  l.member(x, c.domain(1), inside);
  l.member(x, complement(c.domain(1)), negated(inside));
}

void post_at_most_one(Loader& l, const flat::Constraint& c) {
  l.engine.at_most_one(l.literals(c.numbers(0)));
}

void post_exactly_one(Loader& l, const flat::Constraint& c) {
  l.exactly_one(l.literals(c.numbers(0)));
}

const Encoding logic_encodings[] = {
    {"clause", post_clause, Phase::kPlain},
    {"any_iff", post_any_iff, Phase::kPlain},
    {"member", post_member, Phase::kPlain},
    {"member_iff", post_member_iff, Phase::kPlain},
    {"at_most_one", post_at_most_one, Phase::kPlain},
    {"exactly_one", post_exactly_one, Phase::kPlain},
};

}  // namespace

// Each gap is forbidden by its two ends or, in a small domain, value by value.
void Loader::member(View x, const Intervals& set, Lit condition) {
  const Int low = engine.min(x), high = engine.max(x);
  const bool is_small = engine.size(x) <= kMostValuesToList;
  if (engine.is_false(condition) || (engine.is_true(condition) && engine.restrict_domain(x, set)))
    return;
  if (set.empty()) return engine.clause({negated(condition)});
  engine.clause({negated(condition), at_least(x, set.front().low)});
  engine.clause({negated(condition), at_most(x, set.back().high)});
  for (size_t i = 1; i < set.size() && !engine.tick(1); ++i) {
    const Int from = std::max(set[i - 1].high + 1, low), to = std::min(set[i].low - 1, high);
    if (from > to) continue;
    if (from == to || (is_small && fd::distance(from, to) < kMostValuesToList)) {
      for (Int value = from; value <= to; ++value)
        engine.clause({negated(condition), negated(engine.equals(x, value))});
    } else {
      engine.clause({negated(condition), at_most(x, from - 1), at_least(x, to + 1)});
    }
  }
}

}  // namespace ariane::lcg
