// The encodings of linear relations. Between small domains, = and ≠ also act value by value;
// between wide ones, ≠ is a choice of < or >, from which the search learns much more.
#include "lcg/inequalities.hpp"
#include "lcg/loader.hpp"

namespace ariane::lcg {

using flat::Relation;

namespace {

constexpr uint64_t kMostValuesInClauses = 16;
constexpr uint64_t kMostValuesToRemove = 256;
// Past so many literals, ≠ makes no more for values: each takes hundreds of bytes.
constexpr uint32_t kRoomForValues = 200'000;

// Waits until one term is open, and takes from it the value that would make the sum.
class NotEqual final : public Propagator {
 public:
  NotEqual(Engine& e, std::vector<Term> terms, Wide constant, Lit condition)
      : terms_(std::move(terms)), constant_(constant), condition_(condition) {
    for (size_t i = 0; i < terms_.size(); ++i) e.on_bounds(terms_[i].view, *this, int32_t(i));
    e.on_true(condition, *this);
  }

  bool notify(Engine& e, int32_t tag) override {
    return e.fixed(terms_[size_t(tag)].view) && !e.is_false(condition_);
  }

  bool propagate(Engine& e) override {
    size_t open = terms_.size();
    Wide rest = constant_;
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (e.fixed(terms_[i].view))
        rest -= Wide{terms_[i].coefficient} * e.min(terms_[i].view);
      else if (std::exchange(open, i) != terms_.size())
        return true;
    }
    e.tick(terms_.size());
    if (open == terms_.size()) return rest != 0 || e.post_lazily(negated(condition_), *this, open);
    const auto& [coefficient, x] = terms_[open];
    const Wide value = fd::floor_div(rest, coefficient);
    if (!e.is_true(condition_) || value * coefficient != rest) return true;
    const Lit equal = e.find_equals(x, fd::narrow(value));
    return equal == kNoLit || e.post_lazily(negated(equal), *this, open);
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    if (inference.data < terms_.size()) reason.push_back(condition_);
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (i == inference.data) continue;
      const View x = terms_[i].view;
      const Lit equal = e.find_equals(x, e.min(x));
      if (equal != kNoLit && e.was_true(equal, inference.when))
        reason.push_back(equal);
      else
        reason.push_back(e.min_atom(x)), reason.push_back(e.max_atom(x));
    }
  }

 private:
  const std::vector<Term> terms_;
  const Wide constant_;
  const Lit condition_;
};

template <class Visit>
void for_each_value(const Engine& e, View x, Visit visit) {
  for (const auto [low, high] : e.domain(x))
    for (Int value = low; value <= high; ++value) visit(value);
}

std::vector<Term> opposite(std::vector<Term> terms) {
  for (Term& term : terms) term.coefficient = -term.coefficient;
  return terms;
}

// The views x and y, if the normalised equation says x = y.
std::optional<std::pair<View, View>> as_pair(const std::vector<Term>& terms, Wide constant) {
  if (terms.size() != 2 || terms[0].coefficient != 1 || terms[1].coefficient != 1 ||
      !terms[1].view.can_shift(constant))
    return std::nullopt;
  return std::pair(terms[0].view, -terms[1].view + Int(constant));
}

uint64_t widest(const Engine& e, const std::vector<Term>& terms) {
  uint64_t size = 0;
  for (const Term& term : terms) size = std::max(size, e.size(term.view));
  return size;
}

bool can_afford_values(const Engine& e, const std::vector<Term>& terms) {
  return e.variables() < kRoomForValues || std::all_of(
                                               terms.begin(), terms.end(),
                                               [&](const Term& term) {
                                                 return e.has_equalities(term.view) ||
                                                        e.size(term.view) <= kMostValuesInClauses;
                                               });
}

void post_equation(Engine& e, const std::vector<Term>& terms, Wide constant, Lit condition) {
  const auto pair = as_pair(terms, constant);
  if (const uint64_t size = pair ? widest(e, terms) : 0; size > 2 && size <= kMostValuesInClauses) {
    for (const auto& [x, y] : {*pair, std::pair(pair->second, pair->first)}) {
      for_each_value(e, x, [&, x = x, y = y](Int value) {
        e.clause({negated(condition), negated(e.equals(x, value)), e.equals(y, value)});
      });
    }
  }
  e.sum_at_most(terms, constant, condition);
  e.sum_at_most(opposite(terms), -constant, condition);
}

void post_difference(Loader& l, std::vector<Term> terms, Wide constant, Lit condition) {
  Engine& e = l.engine;
  const auto pair = as_pair(terms, constant);
  const uint64_t size = widest(e, terms);
  if (pair && size <= kMostValuesInClauses) {
    for_each_value(e, pair->first, [&](Int value) {
      if (e.find_equals(pair->second, value) == kFalseLit) return;
      e.clause({negated(condition), negated(e.equals(pair->first, value)),
                negated(e.equals(pair->second, value))});
    });
  } else if (size <= kMostValuesToRemove && can_afford_values(e, terms)) {
    for (const Term& term : terms)
      for_each_value(e, term.view, [&](Int value) { e.equals(term.view, value); });
    e.add<NotEqual>(Priority::kCheap, std::move(terms), constant, condition);
  } else if (pair) {
    const auto [x, y] = *pair;
    e.clause({negated(condition), l.precedes(x, 1, y), l.precedes(y, 1, x)});
  } else {
    const Lit below = e.boolean(), above = e.boolean();
    e.sum_at_most(terms, constant - 1, below);
    e.sum_at_most(opposite(terms), -constant - 1, above);
    e.clause({negated(condition), below, above}), e.clause({negated(below), negated(above)});
    e.clause({condition, negated(below)}), e.clause({condition, negated(above)});
  }
}

void post_iff(Loader& l, const std::vector<Term>& terms, Relation relation, Wide constant,
              Lit lit) {
  l.linear(terms, relation, constant, lit);
  if (relation == Relation::kAtMost)
    l.linear(opposite(terms), relation, -constant - 1, negated(lit));
  else
    l.linear(terms, relation == Relation::kEqual ? Relation::kNotEqual : Relation::kEqual, constant,
             negated(lit));
}

std::vector<Term> difference(Loader& l, const flat::Constraint& c) {
  return {{1, l.view(c.handle(0))}, {-1, l.view(c.handle(1))}};
}

const Encoding encodings[] = {
    {"linear",
     [](Loader& l, const flat::Constraint& c) {
       const Lit condition = l.enforcement(c);
       if (!l.engine.is_false(condition))
         l.linear(l.terms(c.numbers(0)), Relation(c.number(1)), c.wide(2), condition);
     },
     Phase::kPlain},
    {"linear_iff",
     [](Loader& l, const flat::Constraint& c) {
       post_iff(l, l.terms(c.numbers(0)), Relation(c.number(1)), c.wide(2), l.literal(c.handle(3)));
     },
     Phase::kPlain},
    {"equal",
     [](Loader& l, const flat::Constraint& c) { l.linear(difference(l, c), Relation::kEqual, 0); },
     Phase::kPlain},
    {"equal_iff",
     [](Loader& l, const flat::Constraint& c) {
       post_iff(l, difference(l, c), Relation::kEqual, 0, l.literal(c.handle(2)));
     },
     Phase::kPlain},
};

}  // namespace

void Loader::linear(std::vector<Term> terms, Relation relation, Wide constant, Lit condition) {
  if (engine.is_false(condition) || engine.refuted()) return;
  if (relation == Relation::kAtMost) return engine.sum_at_most(terms, constant, condition);
  constant -= normalize(engine, terms);
  const Int factor = divide_by_common_factor(terms);
  const bool equal = relation == Relation::kEqual;
  if (terms.empty() || (factor > 1 && constant % factor != 0)) {
    if ((terms.empty() && constant == 0) != equal) engine.clause({negated(condition)});
    return;
  }
  if (factor > 1) constant /= factor;
  if (terms.size() == 1 && !(equal && engine.is_true(condition))) {
    const Lit lit = engine.equals(terms[0].view, fd::narrow(constant));
    engine.clause({negated(condition), equal ? lit : negated(lit)});
  } else if (equal) {
    post_equation(engine, terms, constant, condition);
  } else {
    post_difference(*this, std::move(terms), constant, condition);
  }
}

// The literals on one difference are chained by binary clauses, each implying the next weaker one.
Lit Loader::precedes(View x, Int gap, View y) {
  if (Wide{engine.max(x)} + gap <= engine.min(y)) return kTrueLit;
  if (Wide{engine.min(x)} + gap > engine.max(y)) return kFalseLit;
  if (engine.fixed(x)) return engine.literal(at_least(y, engine.min(x) + gap));
  if (engine.fixed(y)) return engine.literal(at_most(x, engine.min(y) - gap));
  const Wide inner = Wide{gap} + x.offset - y.offset;
  if (x.literal == y.literal) return inner <= 0 ? kTrueLit : kFalseLit;
  if (fd::magnitude(inner) > fd::kLargest) {
    const Lit lit = engine.boolean();
    return post_iff(*this, {{1, x}, {-1, y}}, Relation::kAtMost, -Wide{gap}, lit), lit;
  }
  Side from = x.literal, to = y.literal;
  gap = Int(inner);
  if (from > to) std::tie(from, to) = std::pair(to ^ 1, from ^ 1);
  const bool flipped = from & 1;  // the opposite of from + gap ≤ to is -from + 1 - gap ≤ -to
  if (flipped) from ^= 1, to ^= 1, gap = 1 - gap;
  const auto [entry, fresh] = orders_.try_emplace({from, to, gap});
  if (fresh) {
    const Lit lit = entry->second = engine.boolean();
    engine.precedence({from, 0}, gap, {to, 0}, lit);
    engine.precedence({to, 0}, 1 - gap, {from, 0}, negated(lit));
    const auto is_same_difference = [&](auto other) {
      return std::get<0>(other->first) == from && std::get<1>(other->first) == to;
    };
    if (entry != orders_.begin() && is_same_difference(std::prev(entry)))
      engine.clause({negated(lit), std::prev(entry)->second});
    if (const auto next = std::next(entry); next != orders_.end() && is_same_difference(next))
      engine.clause({negated(next->second), lit});
  }
  return entry->second ^ Lit(flipped);
}

// The engine's own literal for a relation on one variable or on a difference, if it is one.
Lit Loader::find_condition(std::vector<Term> terms, Relation relation, Wide constant) {
  constant -= normalize(engine, terms);
  const Int factor = divide_by_common_factor(terms);
  const Wide rounded = fd::floor_div(constant, factor);
  if (relation == Relation::kAtMost) {
    if (terms.empty()) return constant >= 0 ? kTrueLit : kFalseLit;
    if (terms.size() == 1) return engine.literal(at_most(terms[0].view, fd::narrow(rounded)));
    const auto pair = as_pair(terms, rounded);
    return pair && widest(engine, terms) > 2 ? precedes(pair->first, 0, pair->second) : kNoLit;
  }
  if (terms.size() > 1) return kNoLit;
  Lit equal = constant == 0 ? kTrueLit : kFalseLit;
  if (!terms.empty())
    equal = rounded * factor == constant ? engine.equals(terms[0].view, fd::narrow(rounded))
                                         : kFalseLit;
  return relation == Relation::kEqual ? equal : negated(equal);
}

// Whether the constraint only names a literal that the engine has anyway.
bool Loader::bind(const flat::Constraint& c) {
  const std::string& kind = c.name();
  Lit lit = kNoLit;
  Handle name = flat::kNoHandle;
  if (kind == "linear_iff" && c.numbers(0).size() <= 6) {
    name = c.handle(3);
    if (bounds(name).low == bounds(name).high) return false;
    lit = find_condition(terms(c.numbers(0)), Relation(c.number(1)), c.wide(2));
  } else if (kind == "equal_iff") {
    name = c.handle(2);
    lit = find_condition(difference(*this, c), Relation::kEqual, 0);
  } else if (kind == "member_iff" && c.numbers(1).size() == 2) {
    name = c.handle(2);
    const View x = view(c.handle(0));
    const Int low = c.numbers(1)[0], high = c.numbers(1)[1];
    lit = low == high             ? engine.equals(x, low)
          : low <= engine.min(x)  ? engine.literal(at_most(x, high))
          : high >= engine.max(x) ? engine.literal(at_least(x, low))
                                  : kNoLit;
  }
  if (lit != kNoLit) bind(name, lit);
  return lit != kNoLit;
}

}  // namespace ariane::lcg
