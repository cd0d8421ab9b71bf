// Bounds propagation on sums in which nothing can overflow: the usual case.
#include <utility>

#include "fd/propagators/sum.hpp"

namespace ariane::fd {
namespace {

constexpr int kPasses = 8;

// Terms that are fixed move out of the live prefix.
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
    Slack slack(store, terms, rest_, std::bool_constant<kUnit>());
    if (!kEquality && slack.below <= 0) return Verdict::kEntailed;
    if (!kEquality) slack.below = Slack::kEndless;
    if (slack.least() < 0) return Verdict::kFailed;
    if (kEquality && (kUnit || store.passes_all_holes) && slack.unfixed == 2) {
      if (const auto verdict = mirror_last_two(store, terms)) return *verdict;
    }
    for (int pass = 0; pass < kPasses; ++pass) {
      if (slack.widest <= slack.least()) return Verdict::kFixpoint;
      slack.widest = 0;
      for (const Term& term : terms) {
        if (!slack.trim(store, plain(term), weight(term))) return Verdict::kFailed;
        slack.widest = std::max(slack.widest, weight(term) * Int(store.width(term.view)));
      }
    }
    return Verdict::kUnsure;
  }

 private:
  static constexpr Int kShort = 8;

  static Int weight(const Term& term) { return kUnit ? 1 : term.coefficient; }
  static View plain(const Term& term) { return {term.view.literal, 0}; }

  std::optional<Verdict> mirror_last_two(Store& store, std::span<const Term> terms) const {
    View open[3];
    Int count = 0, total = rest_;
    for (const Term& term : terms) {
      const bool fixed = store.fixed(term.view);
      if (!fixed && weight(term) != 1) return std::nullopt;
      open[count] = plain(term);
      count += !fixed;
      total -= fixed * weight(term) * store.min(plain(term));
    }
    return mirror(store, open[0], open[1], total);
  }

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

// x + y ≤ constant: a precedence.
class Pair final : public LinearBase {
 public:
  Pair(Store& store, Sum sum)
      : LinearBase(std::move(sum), Relation::kAtMost),
        literals_{sum_.terms[0].view.literal, sum_.terms[1].view.literal},
        constant_(Int(sum_.constant)) {
    for (const Term term : sum_.terms) store.watch(*this, term.view, kMin);
  }

  Verdict propagate(Store& store) override {
    const View x{literals_[0], 0}, y{literals_[1], 0};
    if (store.max(x) + store.max(y) <= constant_) return Verdict::kEntailed;
    return store.set_max(x, constant_ - store.min(y)) && store.set_max(y, constant_ - store.min(x))
               ? Verdict::kFixpoint
               : Verdict::kFailed;
  }

 private:
  uint32_t literals_[2];
  Int constant_;
};

// x + y + z = constant, the commonest equation, without loops over terms.
class Triple final : public LinearBase {
 public:
  Triple(Store& store, Sum sum)
      : LinearBase(std::move(sum), Relation::kEqual), constant_(Int(sum_.constant)) {
    for (int i = 0; i < 3; ++i) {
      literals_[i] = sum_.terms[i].view.literal;
      store.watch(*this, sum_.terms[i].view, unit_sum_events(store, sum_));
    }
  }

  Verdict propagate(Store& store) override {
    const View x{literals_[0], 0}, y{literals_[1], 0}, z{literals_[2], 0};
    if (const unsigned fixed = store.fixed(x) | store.fixed(y) << 1 | store.fixed(z) << 2) {
      const int i = std::countr_zero(fixed);
      const View a{literals_[i == 0], 0}, b{literals_[2 - (i == 2)], 0}, known{literals_[i], 0};
      if (const auto verdict = mirror(store, a, b, constant_ - store.value(known))) return *verdict;
    }
    bool exact = true;  // no bound landed in a hole and moved on
    const auto confine = [&](View a, View b, View c) {
      const Int low = std::max(store.min(a), constant_ - store.max(b) - store.max(c));
      const Int high = std::min(store.max(a), constant_ - store.min(b) - store.min(c));
      if ((low == store.min(a)) & (high == store.max(a))) return true;
      if (!store.confine(a, low, high)) return false;
      exact &= (store.min(a) == low) & (store.max(a) == high);
      return true;
    };
    for (int pass = 0; pass < kPasses; ++pass) {
      if (!confine(x, y, z) || !confine(y, x, z) || !confine(z, x, y)) return Verdict::kFailed;
      if (std::exchange(exact, true)) return Verdict::kFixpoint;
    }
    return Verdict::kUnsure;
  }

 private:
  uint32_t literals_[3];
  Int constant_;
};

// A sum in which most terms have two values. It is advised as each of those is fixed, and looks
// only at the widest that are open.
template <bool kEquality>
class BinaryTerms final : public LinearBase {
 public:
  BinaryTerms(Store& store, Sum sum)
      : LinearBase(std::move(sum), kEquality ? Relation::kEqual : Relation::kAtMost),
        slack_{Int(sum_.constant), -Int(sum_.constant)} {
    for (const auto [coefficient, x] : sum_.terms) {
      if (store.size(x) != 2) {
        others_.push_back({coefficient, x});
        store.watch(*this, x, kEquality ? kBounds : kMin);
        continue;
      }
      binaries_.push_back({x, store.min(x), coefficient * Int(store.width(x))});
      slack_[0] -= coefficient * store.min(x);
      slack_[1] += coefficient * store.max(x);
    }
    std::ranges::stable_sort(binaries_, std::greater(), &BinaryTerm::span);
    for (uint32_t i = 0; i < binaries_.size(); ++i) {
      const auto& [x, low, span] = binaries_[i];
      if (!kEquality && store.width(x) == 1 && x.can_shift(-low)) {
        store.advise_if_false(*this, !(x + -low), i);
      } else {
        store.advise(*this, x, i);
      }
    }
    binaries_.push_back({View{}, 0, 0});  // ends every scan
  }

  bool on_fixed(Store& store, uint32_t i) override {
    const BinaryTerm& fixed = binaries_[i];
    Int& slack = slack_[store.value(fixed.x) == fixed.low];
    store.set(slack, slack - fixed.span);
    const Int least = kEquality ? std::min(slack_[0], slack_[1]) : slack_[0];
    store.wake(*this, !others_.empty() | (least < binaries_[first_open_].span));
    return true;
  }

  Verdict propagate(Store& store) override {
    Slack slack(store, others_, 0);
    slack.above += slack_[0], slack.below += slack_[1];
    if (!kEquality && slack.below <= 0) return Verdict::kEntailed;
    if (!kEquality) slack.below = Slack::kEndless;
    if (slack.least() < 0) return Verdict::kFailed;
    for (const auto& [coefficient, x] : others_) {
      if (!slack.trim(store, x, coefficient)) return Verdict::kFailed;
    }
    Int first = first_open_;
    for (; binaries_[first].span > slack.least(); ++first) {
      const auto& [x, low, span] = binaries_[first];
      if (store.fixed(x)) continue;
      if (span > slack.above && span > slack.below) return Verdict::kFailed;
      span > slack.above ? store.set_max(x, low) : store.set_min(x, low + 1);
    }
    store.tick(first - first_open_ + Int(others_.size()));
    if (first != first_open_) store.set(first_open_, first);
    return kEquality && others_.size() > 1 ? Verdict::kUnsure : Verdict::kFixpoint;
  }

 private:
  struct BinaryTerm {
    View x;
    Int low, span;
  };

  std::vector<BinaryTerm> binaries_;  // the widest first
  std::vector<Term> others_;
  // Above and below, of the two-valued terms alone; an inequality overrates the second.
  Int slack_[2];
  Int first_open_ = 0;
};

template <bool kEquality>
void post(Store& store, Sum sum) {
  constexpr size_t kFewestSwitches = 12;
  const size_t switches =
      std::ranges::count_if(sum.terms, [&](Term term) { return store.size(term.view) == 2; });
  if (switches >= kFewestSwitches && 4 * switches >= 3 * sum.terms.size()) {
    store.post<BinaryTerms<kEquality>>(std::move(sum));
  } else if (kEquality && sum.unit() && sum.terms.size() == 3) {
    store.post<Triple>(std::move(sum));
  } else if (!kEquality && sum.unit() && sum.terms.size() == 2) {
    store.post<Pair>(std::move(sum));
  } else if (sum.unit()) {
    store.post<Bounded<kEquality, true>>(std::move(sum));
  } else {
    store.post<Bounded<kEquality, false>>(std::move(sum));
  }
}

}  // namespace

void post_bounded(Store& store, Sum sum, Relation relation) {
  (relation == Relation::kEqual ? post<true> : post<false>)(store, std::move(sum));
}

}  // namespace ariane::fd
