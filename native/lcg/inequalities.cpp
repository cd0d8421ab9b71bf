// Posts a linear inequality in the cheapest form that says it: a bound, a clause, an at-most-one, a
// precedence, a row of sums, or a propagator of its own if it needs more than 64 bits.
#include "lcg/inequalities.hpp"

#include <numeric>

#include "lcg/precedences.hpp"
#include "lcg/sums.hpp"

namespace ariane::lcg {

namespace {

class WideSum final : public Propagator {
 public:
  WideSum(Engine& e, std::vector<Term> terms, Wide limit, Lit condition)
      : terms_(std::move(terms)), limit_(limit), condition_(condition) {
    for (const Term& term : terms_) e.on_min(term.view, *this);
    e.on_true(condition, *this);
  }

  bool propagate(Engine& e) override {
    if (e.is_false(condition_) || e.tick(terms_.size())) return true;
    Wide slack = limit_;
    for (const auto& [coefficient, x] : terms_) slack -= Wide{coefficient} * e.min(x);
    if (slack < 0) return e.post_lazily(negated(condition_), *this, terms_.size());
    for (size_t i = 0; i < terms_.size() && e.is_true(condition_); ++i) {
      const auto& [coefficient, x] = terms_[i];
      if (!e.post_lazily(at_most(x, fd::narrow(e.min(x) + slack / coefficient)), *this, i))
        return false;
    }
    return true;
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    if (inference.data < terms_.size()) reason.push_back(condition_);
    for (size_t i = 0; i < terms_.size(); ++i)
      if (i != inference.data)
        reason.push_back(at_least(terms_[i].view, e.min_at(terms_[i].view, inference.when)));
  }

 private:
  const std::vector<Term> terms_;
  const Wide limit_;
  const Lit condition_;
};

}  // namespace

Wide normalize(const Engine& e, std::vector<Term>& terms) {
  Wide constant = 0;
  std::erase_if(terms, [&](Term& term) {
    const bool fixed = e.fixed(term.view);
    constant += Wide{term.coefficient} * (fixed ? e.min(term.view) : term.view.offset);
    term = {term.view.negated() ? -term.coefficient : term.coefficient,
            View::of(term.view.variable())};
    return fixed;
  });
  std::sort(terms.begin(), terms.end(),
            [](const Term& a, const Term& b) { return a.view.literal < b.view.literal; });
  size_t size = 0;
  for (const Term& term : terms) {
    if (size && terms[size - 1].view == term.view)
      terms[size - 1].coefficient += term.coefficient;
    else
      terms[size++] = term;
  }
  terms.resize(size);
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
  for (Term& term : terms)
    if (term.coefficient < 0) term = {-term.coefficient, -term.view};
  return constant;
}

Int divide_by_common_factor(std::vector<Term>& terms) {
  Int factor = 0;
  for (size_t i = 0; i < terms.size() && factor != 1; ++i)
    factor = std::gcd(factor, terms[i].coefficient);
  if (factor <= 1) return 1;
  for (Term& term : terms) term.coefficient /= factor;
  return factor;
}

void Engine::precedence(View x, Int gap, View y, Lit condition) {
  const Wide inner = Wide{gap} + x.offset - y.offset;
  if (is_false(condition) || Wide{max(x)} + gap <= min(y)) return;
  if (x.variable() != y.variable() && !fixed(x) && !fixed(y) && !is_boolean(x) && !is_boolean(y) &&
      fd::magnitude(inner) <= Precedences::kLargestGap) {
    ticks_ += 16;
    return precedences_->add(x.literal, Int(inner), y.literal, condition);
  }
  const Term terms[] = {{1, x}, {-1, y}};
  sum_at_most(terms, -Wide{gap}, condition);
}

void Engine::sum_at_most(std::span<const Term> given, Wide limit, Lit condition) {
  if (refuted_ || is_false(condition)) return;
  ticks_ += 16 + 4 * given.size();
  std::vector<Term> terms(given.begin(), given.end());
  limit -= normalize(*this, terms);
  limit = fd::floor_div(limit, divide_by_common_factor(terms));
  Wide least = 0, most = 0, reach = fd::magnitude(limit);
  size_t booleans = 0;
  Int smallest = INT64_MAX, next_smallest = INT64_MAX, largest = 0;
  for (const auto& [coefficient, x] : terms) {
    least += Wide{coefficient} * min(x), most += Wide{coefficient} * max(x);
    reach += Wide{coefficient} * std::max(-min(x), max(x));
    booleans += is_boolean(x);
    next_smallest = std::min(next_smallest, std::max(smallest, coefficient));
    smallest = std::min(smallest, coefficient), largest = std::max(largest, coefficient);
  }
  if (most <= limit) return;
  if (least > limit) return clause({negated(condition)});
  if (terms.size() == 1) return clause({negated(condition), at_most(terms[0].view, Int(limit))});

  const auto high = [&](const Term& term) { return literal(at_least(term.view, max(term.view))); };
  if (booleans == terms.size()) {
    std::vector<Lit> lits;
    if (most - smallest <= limit) {
      for (const Term& term : terms) lits.push_back(negated(high(term)));
      lits.push_back(negated(condition));
      return clause(lits);
    }
    if (is_true(condition) && least + largest <= limit &&
        least + smallest + next_smallest > limit) {
      for (const Term& term : terms) lits.push_back(high(term));
      return at_most_one(lits);
    }
  } else if (booleans == 1 && terms.size() == 2) {
    if (!is_boolean(terms[0].view)) std::swap(terms[0], terms[1]);
    const auto [flag, other] = std::pair(terms[0], terms[1]);
    const auto bound = [&](Int value) {
      const Wide rest = limit - Wide{flag.coefficient} * value;
      return at_most(other.view, fd::narrow(fd::floor_div(rest, other.coefficient)));
    };
    const Atom loose = bound(min(flag.view)), tight = bound(max(flag.view));
    const Lit raised = high(flag);
    clause({negated(condition), loose});
    return clause({negated(condition), negated(raised), tight});
  } else if (is_true(condition) && terms.size() == 3) {
    // A big-M term becomes the condition of the other two.
    for (size_t i = 0; i < terms.size(); ++i) {
      const Term flag = terms[i];
      if (!is_boolean(flag.view) || most - flag.coefficient > limit) continue;
      terms.erase(terms.begin() + ptrdiff_t(i));
      return sum_at_most(terms, limit - Wide{flag.coefficient} * max(flag.view), high(flag));
    }
  }

  if (terms.size() == 2 && largest == 1 && fd::magnitude(limit) <= Precedences::kLargestGap)
    return precedences_->add(terms[0].view.literal, -Int(limit), terms[1].view.literal ^ 1,
                             condition);
  if (reach > Sums::kLargestReach)
    return void(add<WideSum>(Priority::kCheap, std::move(terms), limit, condition));
  std::vector<Sums::Addend> addends;
  addends.reserve(terms.size());
  for (const auto& [coefficient, x] : terms)
    addends.push_back({coefficient, coefficient * (max(x) - min(x)), x.literal});
  sums_->add(addends, Int(limit), condition);
}

}  // namespace ariane::lcg
