// Linear constraints: their normal form, and bounds propagation on it.
#include <array>
#include <stdexcept>
#include <utility>

#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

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
};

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

// What every linear propagator does when two of its variables become one.
class LinearBase : public Propagator {
 public:
  LinearBase(Sum sum, Relation relation)
      : Propagator(sum.terms.size() <= 3 ? Cost::kConstant : Cost::kLinear),
        sum_(std::move(sum)),
        relation_(relation) {}

  bool on_alias(Store& store) override {
    if (!repeats(store)) return false;
    linear(store, sum_.terms, relation_, sum_.constant);
    return true;
  }

 protected:
  bool repeats(const Store& store) const {
    const auto unfixed = [&](Term term) { return !store.fixed(store.resolve(term.view)); };
    return normalised(store, sum_.terms, 0).terms.size() <
           size_t(std::count_if(sum_.terms.begin(), sum_.terms.end(), unfixed));
  }

  Sum sum_;
  Relation relation_;
};

// The usual case, where nothing can overflow. Terms that are fixed move out of the live prefix.
template <bool kEquality, bool kUnit>
class Bounded final : public LinearBase {
 public:
  Bounded(Store& store, Sum sum)
      : LinearBase(std::move(sum), kEquality ? Relation::kEqual : Relation::kAtMost),
        live_(Int(sum_.terms.size())),
        rest_(Int(sum_.constant)) {
    for (const Term term : sum_.terms) store.watch(*this, term.view, kEquality ? kBounds : kMin);
  }

  Verdict propagate(Store& store) override {
    if (live_ > kShort) drop_fixed(store);
    const std::span<const Term> terms(sum_.terms.data(), size_t(live_));
    Int room_above = rest_, room_below = -rest_, widest = 0;
    for (const Term& term : terms) {
      const Int low = weight(term) * store.min(plain(term));
      const Int high = weight(term) * store.max(plain(term));
      room_above -= low;
      room_below += high;
      widest = std::max(widest, high - low);
    }
    if (!kEquality && room_below <= 0) return Verdict::kEntailed;
    for (int pass = 0; pass < kPasses; ++pass) {
      if (room_above < 0 || (kEquality && room_below < 0)) return Verdict::kFailed;
      if (widest <= room_above && (!kEquality || widest <= room_below)) return Verdict::kFixpoint;
      widest = 0;
      for (const Term& term : terms) {
        const View x = plain(term);
        const Int a = weight(term);
        Int low = store.min(x), high = store.max(x);
        if (a * (high - low) > room_above) {
          if (!store.set_max(x, low + room_above / a)) return Verdict::kFailed;
          room_below -= a * (high - store.max(x));
          high = store.max(x);
        }
        if (kEquality && a * (high - low) > room_below) {
          if (room_below < 0 || !store.set_min(x, high - room_below / a)) return Verdict::kFailed;
          room_above -= a * (store.min(x) - low);
          low = store.min(x);
          if (room_above < 0) return Verdict::kFailed;
        }
        widest = std::max(widest, a * (high - low));
      }
    }
    return Verdict::kUnsure;
  }

 private:
  static constexpr Int kShort = 8;
  static constexpr int kPasses = 8;

  static Int weight(const Term& term) { return kUnit ? 1 : term.coefficient; }
  static View plain(const Term& term) { return {term.view.literal, 0}; }

  void drop_fixed(Store& store) {
    store.tick(live_ / 2);
    Int live = live_, rest = rest_;
    for (Int i = live; i--;) {
      Term& term = sum_.terms[i];
      if (!store.fixed(term.view)) continue;
      rest -= weight(term) * store.value(plain(term));
      std::swap(term, sum_.terms[--live]);
    }
    if (live == live_) return;
    store.set(live_, live);
    store.set(rest_, rest);
  }

  Int live_, rest_;
};

// x + y + z = constant, the commonest equation, without loops over terms.
class Triple final : public LinearBase {
 public:
  Triple(Store& store, Sum sum)
      : LinearBase(std::move(sum), Relation::kEqual), constant_(Int(sum_.constant)) {
    for (int i = 0; i < 3; ++i) {
      literals_[i] = sum_.terms[i].view.literal;
      store.watch(*this, sum_.terms[i].view, kBounds);
    }
  }

  Verdict propagate(Store& store) override {
    const View x{literals_[0], 0}, y{literals_[1], 0}, z{literals_[2], 0};
    bool exact = true;  // no bound landed in a hole and moved on
    const auto confine = [&](View a, View b, View c) {
      const Int low = constant_ - store.max(b) - store.max(c);
      const Int high = constant_ - store.min(b) - store.min(c);
      if (low > store.min(a)) {
        if (!store.set_min(a, low)) return false;
        exact &= store.min(a) == low;
      }
      if (high < store.max(a)) {
        if (!store.set_max(a, high)) return false;
        exact &= store.max(a) == high;
      }
      return true;
    };
    for (int pass = 0; pass < 8; ++pass) {
      if (!confine(x, y, z) || !confine(y, x, z) || !confine(z, x, y)) return Verdict::kFailed;
      if (std::exchange(exact, true)) return Verdict::kFixpoint;
    }
    return Verdict::kUnsure;
  }

 private:
  uint32_t literals_[3];
  Int constant_;
};

// The least value of a sum, leaving out the terms that have none.
struct Floor {
  Wide finite = 0;
  int unbounded = 0;

  Floor(const Store& store, const Sum& sum) {
    for (const auto [coefficient, view] : sum.terms) {
      is_infinite(store.min(view)) ? void(++unbounded)
                                   : void(finite += Wide{coefficient} * store.min(view));
    }
  }

  bool exceeds(Wide constant) const { return !unbounded && finite > constant; }
};

bool keep_at_most(Store& store, const Sum& sum) {
  const Floor floor(store, sum);
  if (floor.exceeds(sum.constant)) return false;
  const Wide room = sum.constant - floor.finite;
  for (const auto [coefficient, x] : sum.terms) {
    const bool endless = is_infinite(store.min(x));
    if (floor.unbounded > int{endless}) continue;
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
        fits_(fits_in_a_word(store, sum_)) {
    for (const Term term : sum_.terms) store.watch(*this, term.view, kBounds);
    store.watch(*this, literal, kFixed);
    if (relation == Relation::kAtMost) mirror_ = sum_.exceeded();
  }

  Verdict propagate(Store& store) override {
    store.tick(Int(sum_.terms.size()));
    if (fits_) {
      if (const auto verdict = at_a_glance(store)) return *verdict;
    }
    return relation_ == Relation::kAtMost ? inequality(store) : equality(store);
  }

  bool on_alias(Store& store) override {
    if (!repeats(store)) return false;
    linear(store, sum_.terms, relation_, sum_.constant, store.resolve(literal_));
    return true;
  }

 private:
  static bool impossible(const Store& store, const Sum& sum) {
    return Floor(store, sum).exceeds(sum.constant);
  }

  // One pass in words settles most calls: all but those that prune a term.
  std::optional<Verdict> at_a_glance(Store& store) const {
    Int above = Int(sum_.constant), below = -above, widest = 0, unfixed = 0;
    for (const auto [coefficient, x] : sum_.terms) {
      const Int low = coefficient * store.min(x), high = coefficient * store.max(x);
      above -= low, below += high;
      widest = std::max(widest, high - low);
      unfixed += low != high;
    }
    const bool equality = relation_ == Relation::kEqual;
    if (above < 0 || (equality && below < 0)) return entailed_if(store.assign(literal_, 0));
    if (equality ? !unfixed : below <= 0) return entailed_if(store.assign(literal_, 1));
    const bool holds = store.min(literal_), fails = !store.max(literal_);
    const bool idle = equality ? (holds ? widest <= std::min(above, below) : unfixed > 1)
                               : (holds ? widest <= above : !fails || widest < below);
    return idle ? std::optional(Verdict::kFixpoint) : std::nullopt;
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
  bool fits_;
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

 private:
  View x_, y_, literal_;
};

// A sum of two unit terms, as one view against another.
std::optional<std::array<View, 2>> sides(const Sum& sum) {
  if (sum.terms.size() != 2 || !sum.unit() || magnitude(sum.constant) >= kLargestOffset) return {};
  return std::array{sum.terms[0].view, -sum.terms[1].view + Int(sum.constant)};
}

template <bool kEquality>
void post_bounded(Store& store, Sum sum) {
  if (kEquality && sum.unit() && sum.terms.size() == 3) {
    store.post<Triple>(std::move(sum));
  } else if (sum.unit()) {
    store.post<Bounded<kEquality, true>>(std::move(sum));
  } else {
    store.post<Bounded<kEquality, false>>(std::move(sum));
  }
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
  } else if (!fits_in_a_word(store, sum)) {
    store.post<General>(std::move(sum), relation, store.constant(1));
  } else {
    relation == Relation::kEqual ? post_bounded<true>(store, std::move(sum))
                                 : post_bounded<false>(store, std::move(sum));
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

void linear(Store& store, std::vector<Term> terms, Relation relation, Wide constant,
            std::optional<View> literal) {
  Sum sum = normalised(store, std::move(terms), constant);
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
  const Floor low(store, sum), high(store, sum.negated());
  const View result =
      store.variable(low.unbounded ? -kInfinity : narrow(low.finite - sum.constant),
                     high.unbounded ? kInfinity : narrow(-high.finite - sum.constant));
  if (sum.terms.empty()) return result;
  sum.terms.push_back({-1, result});
  linear(store, std::move(sum.terms), Relation::kEqual, sum.constant);
  return store.resolve(result);
}

}  // namespace ariane::fd
