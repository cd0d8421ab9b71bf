// What the linear propagators share.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::fd {

// In normal form coefficients are positive, and views are unfixed, distinct and without offset.
struct Sum {
  std::vector<Term> terms;
  Wide constant;  // on the other side

  Sum negated() const {
    Sum other{terms, -constant};
    for (Term& term : other.terms) term.view = -term.view;
    return other;
  }

  // The opposite of Σ ≤ constant, in the same form.
  Sum exceeded() const {
    Sum other = negated();
    other.constant -= 1;
    return other;
  }

  bool unit() const {
    return std::all_of(terms.begin(), terms.end(), [](Term t) { return t.coefficient == 1; });
  }

  // Whether two of its variables have become one.
  bool repeats(const Store& store) const;
  // What Σ ≤ constant says of two of its terms, if anything.
  void add_precedence(const Store& store, std::vector<Precedence>& found) const;
};

// How far a sum may rise above its least value, and fall below its greatest, and still equal its
// constant. For sums whose values and constant lie within ±kLargest / 2.
struct Slack {
  static constexpr Int kEndless = kLargest + kLargest / 2;

  Int above, below;
  Int widest = 0, unfixed = 0;  // of the terms, when they were read

  template <bool kUnit = false>
  Slack(const Store& store, std::span<const Term> terms, Int constant,
        std::bool_constant<kUnit> = {})
      : above(constant), below(-constant) {
    for (const Term& term : terms) {
      const View x{term.view.literal, 0};
      const Int a = kUnit ? 1 : term.coefficient, low = a * store.min(x), high = a * store.max(x);
      above -= low, below += high;
      widest = std::max(widest, high - low);
      unfixed += low != high;
    }
  }

  Int least() const { return std::min(above, below); }

  // Takes from a term what the slack does not allow, and from the slack what that costs.
  bool trim(Store& store, View x, Int coefficient) {
    const Int low = store.min(x), high = store.max(x), span = coefficient * (high - low);
    if (span <= least()) return true;
    if (!store.confine(x, high - std::min(below, span) / coefficient,
                       low + std::min(above, span) / coefficient)) {
      return false;
    }
    above -= coefficient * (store.min(x) - low);
    below -= coefficient * (high - store.max(x));
    return least() >= 0;
  }
};

// a + b = total, the last two open terms of a sum. Passing on the holes too settles at once what
// bounds would take many rounds to. Nothing if they are too wide for that to be cheap.
inline std::optional<Verdict> mirror(Store& store, View a, View b, Int total) {
  const bool wanted =
      store.passes_all_holes || (store.substitutes && (store.small(a) || store.small(b)));
  if (!wanted || !a.can_shift(total)) return std::nullopt;
  const bool equal = a.negated() ? equalise(store, -a, b + -total) : equalise(store, a, -b + total);
  return equal ? Verdict::kFixpoint : Verdict::kFailed;
}

// What wakes an equation whose coefficients are all 1. A hole alone wakes only x + y = z.
inline int unit_sum_events(const Store& store, const Sum& sum) {
  return store.passes_all_holes && sum.terms.size() == 3 && sum.constant == 0 ? kDomain : kBounds;
}

class LinearBase : public Propagator {
 public:
  LinearBase(Sum sum, Relation relation)
      : Propagator(sum.terms.size() <= 3 ? Cost::kConstant : Cost::kLinear),
        sum_(std::move(sum)),
        relation_(relation) {}

  bool on_alias(Store& store) override {
    if (!sum_.repeats(store)) return false;
    linear(store, sum_.terms, relation_, sum_.constant);
    return true;
  }

  void precedences(const Store& store, std::vector<Precedence>& found) const override {
    if (relation_ != Relation::kNotEqual) sum_.add_precedence(store, found);
    if (relation_ == Relation::kEqual) sum_.negated().add_precedence(store, found);
  }

 protected:
  Sum sum_;
  Relation relation_;
};

// The two halves of `linear`, for a caller that looks at the normal form in between.
Sum normalised(const Store& store, std::vector<Term> terms, Wide constant);
void post_sum(Store& store, Sum sum, Relation relation, std::optional<View> literal = {});

// For a sum that Slack can take, and kEqual or kAtMost.
void post_bounded(Store& store, Sum sum, Relation relation);

}  // namespace ariane::fd
