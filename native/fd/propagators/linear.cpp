// Linear constraints: their normal form, and the propagators that take sums of any size.
#include <array>
#include <stdexcept>
#include <utility>

#include "fd/propagators/sum.hpp"

namespace ariane::fd {
namespace {

// Divides by the common factor. False if that shows that the two sides cannot be equal.
bool reduce(Sum& sum) {
  Int factor = 0;
  for (const Term term : sum.terms) {
    for (Int rest = term.coefficient; rest && factor != 1;) {
      factor = std::exchange(rest, factor % rest);
    }
  }
  if (factor <= 1) return true;
  for (Term& term : sum.terms) term.coefficient /= factor;
  const bool divisible = sum.constant % factor == 0;
  sum.constant = floor_div(sum.constant, factor);
  return divisible;
}

bool fits_in_a_word(const Store& store, const Sum& sum) {
  Wide reach = magnitude(sum.constant);
  for (const auto [coefficient, view] : sum.terms) {
    if (!store.bounded(view)) return false;
    reach += Wide{coefficient} * std::max(-store.min(view), store.max(view));
  }
  return reach < kLargest / 2;
}

// The least value of a sum, leaving out the terms that have none.
struct LowerBound {
  Wide finite = 0;
  int unbounded = 0;

  LowerBound(const Store& store, const Sum& sum) {
    for (const auto [coefficient, view] : sum.terms) {
      is_infinite(store.min(view)) ? void(++unbounded)
                                   : void(finite += Wide{coefficient} * store.min(view));
    }
  }

  bool exceeds(Wide constant) const { return !unbounded && finite > constant; }
};

bool keep_at_most(Store& store, const Sum& sum) {
  const LowerBound least(store, sum);
  if (least.exceeds(sum.constant)) return false;
  const Wide room = sum.constant - least.finite;
  for (const auto [coefficient, x] : sum.terms) {
    const bool endless = is_infinite(store.min(x));
    if (least.unbounded > int{endless}) continue;
    const Wide low = endless ? 0 : store.min(x);
    if (store.bounded(x) && coefficient * (store.max(x) - low) <= room) continue;
    if (!store.set_max(x, narrow(low + floor_div(room, coefficient)))) return false;
  }
  return true;
}

// The one term that is not fixed, with the value that it must avoid or take for Σ = constant.
struct LastTerm {
  int unfixed = 0;
  View view;
  std::optional<Int> value;  // none if the two sides cannot be equal

  LastTerm(const Store& store, const Sum& sum) {
    Wide rest = sum.constant;
    Int coefficient = 1;
    for (const Term& term : sum.terms) {
      if (store.fixed(term.view)) {
        rest -= Wide{term.coefficient} * store.value(term.view);
      } else if (++unfixed == 1) {
        view = term.view, coefficient = term.coefficient;
      } else {
        return;
      }
    }
    const Wide share = floor_div(rest, coefficient);
    if (unfixed ? share * coefficient == rest : rest == 0) value = narrow(share);
  }

  bool avoid(Store& store) const { return !value || (unfixed && store.remove(view, *value)); }
};

class Disequality final : public LinearBase {
 public:
  Disequality(Store& store, Sum sum) : LinearBase(std::move(sum), Relation::kNotEqual) {
    for (const Term term : sum_.terms) store.watch(*this, term.view, kFixed);
  }

  Verdict propagate(Store& store) override {
    const LastTerm last(store, sum_);
    return last.unfixed > 1 ? Verdict::kFixpoint : entailed_if(last.avoid(store));
  }
};

// The literal is 1 if and only if Σ = constant, or Σ ≤ constant, whatever the sizes of the values.
// Under a constant literal it serves for the sums that Bounded cannot take.
class General final : public LinearBase {
 public:
  General(Store& store, Sum sum, Relation relation, View literal)
      : LinearBase(std::move(sum), relation),
        mirror_(sum_.negated()),
        literal_(literal),
        fits_(fits_in_a_word(store, sum_)),
        passes_holes_(store.passes_all_holes && relation == Relation::kEqual) {
    for (const Term term : sum_.terms) {
      store.watch(*this, term.view,
                  passes_holes_ && sum_.unit() ? unit_sum_events(store, sum_) : kBounds);
    }
    store.watch(*this, literal, kFixed);
    if (relation == Relation::kAtMost) mirror_ = sum_.exceeded();
  }

  Verdict propagate(Store& store) override {
    store.tick(Int(sum_.terms.size()));
    if (passes_holes_ && store.min(literal_) == 1 && !pass_holes(store)) return Verdict::kFailed;
    if (fits_) {
      if (const auto verdict = try_in_64_bits(store)) return *verdict;
    }
    return relation_ == Relation::kAtMost ? inequality(store) : equality(store);
  }

  bool on_alias(Store& store) override {
    if (!sum_.repeats(store)) return false;
    linear(store, sum_.terms, relation_, sum_.constant, store.resolve(literal_));
    return true;
  }

  void precedences(const Store& store, std::vector<Precedence>& found) const override {
    if (store.min(literal_) == 1) return LinearBase::precedences(store, found);
    if (store.fixed(literal_) && relation_ == Relation::kAtMost)
      mirror_.add_precedence(store, found);
  }

 private:
  static bool impossible(const Store& store, const Sum& sum) {
    return LowerBound(store, sum).exceeds(sum.constant);
  }

  bool pass_holes(Store& store) const {
    View open[2];
    size_t count = 0;
    Wide total = sum_.constant;
    for (const Term& term : sum_.terms) {
      if (store.fixed(term.view)) {
        total -= Wide{term.coefficient} * store.value(term.view);
      } else if (count == 2 || term.coefficient != 1) {
        return true;
      } else {
        open[count++] = term.view;
      }
    }
    if (count < 2 || magnitude(total) >= kLargestOffset) return true;
    return mirror(store, open[0], open[1], Int(total)) != Verdict::kFailed;
  }

  // 64-bit arithmetic settles most calls.
  std::optional<Verdict> try_in_64_bits(Store& store) const {
    Slack slack(store, sum_.terms, Int(sum_.constant));
    const bool equality = relation_ == Relation::kEqual;
    if (slack.above < 0 || (equality && slack.below < 0)) {
      return entailed_if(store.assign(literal_, 0));
    }
    if (equality ? !slack.unfixed : slack.below <= 0) return entailed_if(store.assign(literal_, 1));
    if (store.min(literal_) == 1) {
      if (!equality) slack.below = Slack::kEndless;
    } else if (equality) {
      return slack.unfixed > 1 ? std::optional(Verdict::kFixpoint) : std::nullopt;
    } else if (store.fixed(literal_)) {
      slack.above = Slack::kEndless, --slack.below;
    } else {
      return Verdict::kFixpoint;
    }
    if (slack.widest <= slack.least()) return Verdict::kFixpoint;
    return unless_failed(std::ranges::all_of(sum_.terms, [&](const Term& term) {
      return slack.trim(store, term.view, term.coefficient);
    }));
  }

  Verdict inequality(Store& store) {
    if (impossible(store, sum_)) return entailed_if(store.assign(literal_, 0));
    if (impossible(store, mirror_)) return entailed_if(store.assign(literal_, 1));
    if (!store.fixed(literal_)) return Verdict::kFixpoint;
    return unless_failed(keep_at_most(store, store.value(literal_) ? sum_ : mirror_));
  }

  Verdict equality(Store& store) {
    const LastTerm last(store, sum_);
    if (last.unfixed == 0) return entailed_if(store.assign(literal_, last.value.has_value()));
    if (store.min(literal_) == 1) {
      return unless_failed(keep_at_most(store, sum_) && keep_at_most(store, mirror_));
    }
    if (store.max(literal_) == 0) {
      return last.unfixed > 1 ? Verdict::kFixpoint : entailed_if(last.avoid(store));
    }
    const bool missed =
        last.unfixed == 1 && !(last.value && store.contains(last.view, *last.value));
    if (missed || impossible(store, sum_) || impossible(store, mirror_)) {
      return entailed_if(store.assign(literal_, 0));
    }
    return Verdict::kFixpoint;
  }

  Sum mirror_;
  View literal_;
  bool fits_, passes_holes_;
};

// x ≤ y, if and only if the literal is 1. Schedules are made of these.
class AtMostIff final : public Propagator {
 public:
  AtMostIff(Store& store, View x, View y, View literal)
      : Propagator(Cost::kConstant), x_(x), y_(y), literal_(literal) {
    for (const View view : {x, y, literal}) store.watch(*this, view, kBounds);
  }

  Verdict propagate(Store& store) override {
    if (store.max(x_) <= store.min(y_)) return entailed_if(store.assign(literal_, 1));
    if (store.min(x_) > store.max(y_)) return entailed_if(store.assign(literal_, 0));
    if (!store.fixed(literal_)) return Verdict::kFixpoint;
    const bool holds = store.value(literal_);
    const View early = holds ? x_ : y_ + 1, late = holds ? y_ : x_;
    return store.set_max(early, store.max(late)) && store.set_min(late, store.min(early))
               ? Verdict::kFixpoint
               : Verdict::kFailed;
  }

  bool on_alias(Store& store) override {
    linear(store, {{1, x_}, {-1, y_}}, Relation::kAtMost, 0, store.resolve(literal_));
    return true;
  }

  void precedences(const Store& store, std::vector<Precedence>& found) const override {
    if (!store.fixed(literal_)) return;
    found.push_back(store.value(literal_) ? Precedence{x_, y_, 0} : Precedence{y_, x_, -1});
  }

 private:
  View x_, y_, literal_;
};

// A sum of two unit terms, as one view against another.
std::optional<std::array<View, 2>> sides(const Sum& sum) {
  if (sum.terms.size() != 2 || !sum.unit() || magnitude(sum.constant) >= kLargestOffset) return {};
  return std::array{sum.terms[0].view, -sum.terms[1].view + Int(sum.constant)};
}

// An equation that defines a new variable bounds it, and can then have a faster propagator.
bool fits_once_bounded(Store& store, const Sum& sum, Relation relation) {
  if (fits_in_a_word(store, sum)) return true;
  const auto unbounded = [&](Term term) { return !store.bounded(term.view); };
  if (relation != Relation::kEqual || std::ranges::count_if(sum.terms, unbounded) != 1)
    return false;
  return store.require(keep_at_most(store, sum) && keep_at_most(store, sum.negated())) &&
         fits_in_a_word(store, sum);
}

void post_plain(Store& store, Sum sum, Relation relation) {
  const auto pair = sides(sum);
  if (sum.terms.size() == 1) {
    const View x = sum.terms[0].view;
    const Int value = narrow(sum.constant);
    store.require(relation == Relation::kAtMost  ? store.set_max(x, value)
                  : relation == Relation::kEqual ? store.assign(x, value)
                                                 : store.remove(x, value));
  } else if (relation == Relation::kNotEqual) {
    pair ? not_equal(store, (*pair)[0], (*pair)[1]) : void(store.post<Disequality>(std::move(sum)));
  } else if (pair && relation == Relation::kEqual) {
    const auto [x, y] = *pair;
    store.substitutes ? store.unify(x, y) : keep_equal(store, x, y);
  } else if (!fits_once_bounded(store, sum, relation)) {
    store.post<General>(std::move(sum), relation, store.constant(1));
  } else {
    post_bounded(store, std::move(sum), relation);
  }
}

// The relation is kEqual or kAtMost.
void post_reified(Store& store, Sum sum, Relation relation, View literal) {
  const bool equality = relation == Relation::kEqual;
  if (sum.terms.size() == 1 && magnitude(sum.constant) < kLargest) {
    const View x = sum.terms[0].view;
    const Int value = Int(sum.constant);
    if (equality) return member_iff(store, x, {{value, value}}, literal);
    store.post<AtMostIff>(x, store.constant(value), literal);
  } else if (const auto pair = sides(sum)) {
    if (equality) return equal_iff(store, (*pair)[0], (*pair)[1], literal);
    store.post<AtMostIff>((*pair)[0], (*pair)[1], literal);
  } else {
    store.post<General>(std::move(sum), relation, literal);
  }
}

}  // namespace

Sum normalised(const Store& store, std::vector<Term> terms, Wide constant) {
  Wide weight = 0;
  for (const Term term : terms) weight += magnitude(Wide{term.coefficient});
  if (weight > kLargest) throw std::overflow_error("the coefficients are too large");
  for (auto& [coefficient, view] : terms) {
    view = store.resolve(view);
    const bool fixed = store.fixed(view);
    constant -= Wide{coefficient} * (fixed ? store.value(view) : view.offset);
    coefficient = fixed ? 0 : view.negated() ? -coefficient : coefficient;
    view = View::of(view.variable());
  }
  std::sort(terms.begin(), terms.end(), [](Term a, Term b) { return a.view < b.view; });
  size_t kept = 0;
  for (size_t i = 0; i < terms.size();) {
    Term merged = terms[i];
    while (++i < terms.size() && terms[i].view == merged.view) {
      merged.coefficient += terms[i].coefficient;
    }
    if (merged.coefficient < 0) merged = {-merged.coefficient, -merged.view};
    if (merged.coefficient) terms[kept++] = merged;
  }
  terms.resize(kept);
  return {std::move(terms), std::clamp(constant, -kWideInfinity + 2, kWideInfinity - 2)};
}

bool Sum::repeats(const Store& store) const {
  const auto unfixed = [&](Term term) { return !store.fixed(store.resolve(term.view)); };
  return normalised(store, terms, 0).terms.size() < size_t(std::ranges::count_if(terms, unfixed));
}

// The two widest terms are those whose bounds can converge slowly. The others are taken at their
// minimum.
void Sum::add_precedence(const Store& store, std::vector<Precedence>& found) const {
  if (terms.size() < 2) return;
  const auto width = [&](Term term) { return store.width(term.view); };
  Sum rest = *this;
  std::ranges::partial_sort(rest.terms, rest.terms.begin() + 2, std::greater(), width);
  const Term a = rest.terms[0], b = rest.terms[1];
  rest.terms.erase(rest.terms.begin(), rest.terms.begin() + 2);
  const LowerBound least(store, rest);
  if (a.coefficient != b.coefficient || least.unbounded) return;
  found.push_back({a.view, -b.view, floor_div(constant - least.finite, a.coefficient)});
}

void linear(Store& store, std::vector<Term> terms, Relation relation, Wide constant,
            std::optional<View> literal) {
  post_sum(store, normalised(store, std::move(terms), constant), relation, literal);
}

void post_sum(Store& store, Sum sum, Relation relation, std::optional<View> literal) {
  const bool divisible = reduce(sum);
  if (sum.terms.empty() || (!divisible && relation != Relation::kAtMost)) {
    const bool equal = divisible && sum.constant == 0;
    const bool holds =
        relation == Relation::kAtMost ? sum.constant >= 0 : equal == (relation == Relation::kEqual);
    store.require(literal ? store.assign(*literal, holds) : holds);
    return;
  }
  if (!literal) return post_plain(store, std::move(sum), relation);
  if (relation == Relation::kNotEqual) relation = Relation::kEqual, literal = !*literal;
  if (!store.fixed(*literal)) return post_reified(store, std::move(sum), relation, *literal);
  if (store.value(*literal)) return post_plain(store, std::move(sum), relation);
  if (relation == Relation::kEqual) return post_plain(store, std::move(sum), Relation::kNotEqual);
  post_plain(store, sum.exceeded(), relation);
}

View linear_view(Store& store, std::vector<Term> terms, Wide constant) {
  Sum sum = normalised(store, std::move(terms), -constant);
  if (sum.terms.size() == 1 && sum.unit() && magnitude(sum.constant) < kLargestOffset / 2) {
    return sum.terms[0].view + Int(-sum.constant);
  }
  const LowerBound low(store, sum), high(store, sum.negated());
  const View result =
      store.variable(low.unbounded ? -kInfinity : narrow(low.finite - sum.constant),
                     high.unbounded ? kInfinity : narrow(-high.finite - sum.constant));
  if (sum.terms.empty()) return result;
  sum.terms.push_back({-1, result});
  linear(store, std::move(sum.terms), Relation::kEqual, sum.constant);
  return store.resolve(result);
}

}  // namespace ariane::fd
