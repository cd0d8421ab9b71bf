// all_different: value elimination always, and on top of it Hall intervals or a matching.
#include <numeric>

#include "fd/constraints.hpp"
#include "fd/propagators/hall_intervals.hpp"
#include "fd/propagators/matching.hpp"
#include "fd/propagators/word_matching.hpp"

namespace ariane::fd {
namespace {

bool repeats(const Views& given) {
  if (std::ranges::adjacent_find(given, std::greater_equal()) == given.end()) return false;
  Views xs = given;
  std::sort(xs.begin(), xs.end());
  return std::adjacent_find(xs.begin(), xs.end()) != xs.end();
}

bool is_among(const Intervals& set, Int value) {
  const auto found = std::ranges::lower_bound(set, value, {}, &Interval::high);
  return found != set.end() && found->low <= value;
}

// A fixed view leaves the live prefix, and takes its value from those that stay.
class Elimination final : public Propagator {
 public:
  Elimination(Store& store, const Views& xs, Intervals excepted)
      : Propagator(Cost::kConstant), live_(Int(xs.size())), excepted_(std::move(excepted)) {
    members_.reserve(xs.size());
    places_.reserve(xs.size());
    for (uint32_t i = 0; i < xs.size(); ++i) {
      members_.push_back({xs[i].offset, xs[i].literal, i});
      places_.push_back(i);
      store.advise(*this, xs[i], i);
    }
  }

  bool on_fixed(Store& store, uint32_t tag) override {
    const Int live = live_ - 1;
    Member* const members = members_.data();
    const uint32_t place = places_[tag];
    const Int value = store.value(members[place].view());
    std::swap(members[place], members[live]);
    places_[members[place].tag] = place;
    places_[tag] = uint32_t(live);
    store.set(live_, live);
    if (!excepted_.empty() && is_among(excepted_, value)) return true;
    if (live > 64) store.tick(live);
    for (Int first = 0; first < live; first += 64) {
      uint64_t holders = 0;  // a bit set, since a branch for each member would be mispredicted
      for (Int i = std::min(live, first + 64); i-- > first;) {
        holders = 2 * holders + store.contains(members[i].view(), value);
      }
      for (; holders; holders &= holders - 1) {
        if (!store.remove(members[first + std::countr_zero(holders)].view(), value)) return false;
      }
    }
    return true;
  }

  bool on_alias(Store& store) override {
    Views xs;
    for (const Member member : members_) xs.push_back(store.resolve(member.view()));
    store.require(!excepted_.empty() || !repeats(xs));
    return false;
  }

 private:
  struct Member {
    Int offset;
    uint32_t literal, tag;
    View view() const { return {literal, offset}; }
  };

  std::vector<Member> members_;
  std::vector<uint32_t> places_;
  Int live_;
  Intervals excepted_;
};

bool exclude(Store& store, View x, const Intervals& values) {
  return std::ranges::all_of(values, [&](Interval piece) { return store.remove(x, piece); });
}

// Posting cannot be stopped, so many removals wait for propagation.
constexpr size_t kMostRemovalsAtOnce = 100'000;

class Exclusion final : public Propagator {
 public:
  Exclusion(Store&, Views xs, Intervals values)
      : Propagator(Cost::kConstant), xs_(std::move(xs)), values_(std::move(values)) {}

  Verdict propagate(Store& store) override {
    return entailed_if(std::ranges::all_of(xs_, [&](View x) {
      return exclude(store, x, values_) && !store.tick(4 * Int(values_.size()));
    }));
  }

 private:
  Views xs_;
  Intervals values_;
};

// With no value to spare, a value that only one view can take is that view's.
class Permutation final : public Propagator {
 public:
  Permutation(Store& store, Views xs, Int base, uint64_t values)
      : Propagator(Cost::kLinear), xs_(std::move(xs)), base_(base), values_(values) {
    for (const View x : xs_) store.watch(*this, x, kDomain);
  }

  Verdict propagate(Store& store) override {
    uint64_t masks[64], once = 0, twice = 0, settled = 0;
    for (size_t i = 0; i < xs_.size(); ++i) {
      const uint64_t mask = masks[i] = store.mask(xs_[i], base_);
      twice |= once & mask;
      once |= mask;
      settled |= mask & (mask - 1) ? 0 : mask;
    }
    if (once != values_) return Verdict::kFailed;
    const uint64_t lone = once & ~twice & ~settled;
    if (!lone) return Verdict::kFixpoint;
    for (size_t i = 0; i < xs_.size(); ++i) {
      const uint64_t own = masks[i] & lone;
      if (own && ((own & (own - 1)) || !store.keep(xs_[i], base_, own))) return Verdict::kFailed;
    }
    return Verdict::kUnsure;
  }

 private:
  Views xs_;
  Int base_;
  uint64_t values_;
};

// Domain strength, once Elimination has run. A view with as many values as there are unfixed views
// can always be matched, so it stays out of the matching and only loses what the others need. So
// does one that may take an excepted value.
class MatchingFilter {
 public:
  explicit MatchingFilter(const Views& xs, Intervals excepted = {})
      : xs_(xs), excepted_(std::move(excepted)), previous_(xs.size()) {}

  bool filter(Store& store) {
    tight_.clear(), loose_.clear();
    for (size_t i = 0; i < xs_.size(); ++i) {
      if (!store.fixed(xs_[i])) loose_.push_back(i);
    }
    const size_t open = loose_.size();
    std::erase_if(loose_, [&](size_t i) {
      return store.size(xs_[i]) < open && !may_be_excepted(store, xs_[i]) &&
             (tight_.push_back(i), true);
    });
    if (tight_.size() < 2) return true;

    if (!number_values(store)) return false;
    matching_.clear();
    for (const size_t i : tight_) {
      if (store.tick(Int(store.size(xs_[i])) / 2)) return false;
      matching_.add_variable();
      store.each(xs_[i], [&](Int value) {
        return matching_.add_option(number(value), value == previous_[i]), true;
      });
    }
    quotas_.assign(values_.size(), {0, 1});
    if (!matching_.solve(store, quotas_)) return false;

    for (int k = 0; k < int(tight_.size()); ++k) {
      const int held = matching_.held(k);
      if (store.tick(Int(open) / 4)) return false;
      previous_[tight_[k]] = values_[held];
      for (const int option : matching_.options(k)) {
        if (!matching_.possible(k, option) && !store.remove(xs_[tight_[k]], values_[option])) {
          return false;
        }
      }
      if (!matching_.taken(held)) continue;
      for (const size_t i : loose_) {
        if (!store.remove(xs_[i], values_[held])) return false;
      }
    }
    return true;
  }

 private:
  bool may_be_excepted(const Store& store, View x) const {
    return !excepted_.empty() && !store.each(x, [&](Int v) { return !is_among(excepted_, v); });
  }

  bool number_values(Store& store) {
    Int low = kInfinity, high = -kInfinity;
    for (const size_t i : tight_) {
      low = std::min(low, store.min(xs_[i])), high = std::max(high, store.max(xs_[i]));
    }
    consecutive_ = distance(low, high) < 4 * xs_.size();
    values_.resize(consecutive_ ? high - low + 1 : 0);
    if (consecutive_) return std::iota(values_.begin(), values_.end(), low), true;
    for (const size_t i : tight_) {
      const size_t known = values_.size();
      store.each(xs_[i], [&](Int value) { return values_.push_back(value), true; });
      std::inplace_merge(values_.begin(), values_.begin() + known, values_.end());
      values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
      if (store.tick(Int(values_.size()))) return false;
    }
    return true;
  }

  int number(Int value) const {
    if (consecutive_) return int(value - values_[0]);
    return int(std::lower_bound(values_.begin(), values_.end(), value) - values_.begin());
  }

  Views xs_;
  Intervals excepted_;
  std::vector<Int> previous_, values_;
  std::vector<size_t> tight_, loose_;
  bool consecutive_ = false;
  std::vector<Matching::Quota> quotas_;
  Matching matching_;
};

template <class Filter, int kEvents>
class Always final : public Propagator {
 public:
  template <class... Options>
  Always(Store& store, const Views& xs, Options... options)
      : Propagator(Cost::kHeavy), filter_(xs, options...) {
    for (const View x : xs) store.watch(*this, x, kEvents);
  }

  Verdict propagate(Store& store) override {
    if (!filter_.filter(store)) return Verdict::kFailed;
    return requires { Filter::kIdempotent; } ? Verdict::kFixpoint : Verdict::kUnsure;
  }

 private:
  Filter filter_;
};

// Skips more and more runs while its filter finds no failure. For Hall intervals a narrowed bound
// counts as a success too, since sums propagate on bounds.
template <class Filter>
class Adaptive final : public Propagator {
 public:
  template <class... Options>
  Adaptive(Store& store, const Views& xs, Options... options)
      : Propagator(Cost::kHeavy), filter_(xs, options...) {
    for (const View x : xs) store.watch(*this, x, kOnBounds ? kBounds : kFixed);
  }

  Verdict propagate(Store& store) override {
    if (turns_to_skip_) return --turns_to_skip_, Verdict::kFixpoint;
    const uint64_t before = store.changes();
    const bool consistent = filter_.filter(store);
    const bool paid = !consistent || (kOnBounds && store.changes() != before);
    pause_ = paid ? pause_ / 4 : std::min(pause_ + pause_ / 4 + 1, kLongestPause);
    turns_to_skip_ = pause_ / 4;
    return consistent ? Verdict::kFixpoint : Verdict::kFailed;
  }

 private:
  static constexpr bool kOnBounds = std::is_same_v<Filter, HallIntervals>;
  static constexpr uint32_t kLongestPause = 1024;

  Filter filter_;
  uint32_t pause_ = 0, turns_to_skip_ = 0;
};

constexpr size_t kLargestMatching = 300;

// Takes the values of the fixed views from the others, which it returns.
Views eliminate(Store& store, const Views& xs, const Intervals& excepted) {
  thread_local std::vector<Int> used;
  used.clear();
  Views open;
  open.reserve(xs.size());
  for (const View x : xs) store.fixed(x) ? used.push_back(store.value(x)) : open.push_back(x);
  std::erase_if(used, [&](Int value) { return is_among(excepted, value); });
  std::sort(used.begin(), used.end());
  if (!store.require(std::adjacent_find(used.begin(), used.end()) == used.end())) return {};
  if (open.size() > 1) store.post<Elimination>(open, excepted);
  constexpr size_t kFewToRemoveSingly = 16;
  if (used.size() <= kFewToRemoveSingly) {
    for (const View x : open) {
      store.require(std::ranges::all_of(used, [&](Int value) { return store.remove(x, value); }));
    }
    return open;
  }
  Intervals taken;
  for (const Int value : used) extend(taken, {value, value});
  if (uint64_t{open.size()} * taken.size() > kMostRemovalsAtOnce) {
    store.post<Exclusion>(open, std::move(taken));
  } else {
    for (const View x : open) store.require(exclude(store, x, taken));
  }
  return open;
}

// The least value of the views, if one word can hold all their values and a bit for each view.
std::optional<Int> word_base(const Store& store, const Views& xs) {
  Int low = kInfinity, high = -kInfinity;
  for (const View x : xs) low = std::min(low, store.min(x)), high = std::max(high, store.max(x));
  return xs.size() <= 64 && distance(low, high) < 64 ? std::optional(low) : std::nullopt;
}

void post_permutation(Store& store, const Views& xs, Int base) {
  uint64_t values = 0;
  for (const View x : xs) values |= store.mask(x, base);
  if (size_t(count_bits(values)) == xs.size()) store.post<Permutation>(xs, base, values);
}

void post_on_words(Store& store, const Views& open, Int base, Strength strength) {
  if (strength == Strength::kDomain) {
    store.post<Always<WordMatchingFilter, kDomain>>(open, base);
  } else {
    post_permutation(store, open, base);
    store.post<Adaptive<WordMatchingFilter>>(open, base);
  }
}

}  // namespace

void all_different(Store& store, const Views& xs, Strength strength) {
  if (!store.require(!repeats(xs))) return;
  const Views open = eliminate(store, xs, {});
  if (open.size() < 3 || store.failed() || strength == Strength::kValue) return;
  if (strength == Strength::kBounds) {
    store.post<Always<HallIntervals, kBounds>>(xs);
  } else if (const auto base = word_base(store, open)) {
    post_on_words(store, open, *base, strength);
  } else if (strength == Strength::kDomain) {
    store.post<Always<MatchingFilter, kDomain>>(open);
  } else {
    const bool wide = !std::ranges::all_of(open, [&](View x) { return store.small(x); });
    if (wide || open.size() > kLargestMatching) store.post<Adaptive<HallIntervals>>(open);
    if (open.size() <= kLargestMatching) store.post<Adaptive<MatchingFilter>>(open);
  }
}

void all_different_except(Store& store, Views xs, Intervals excepted) {
  if (excepted.empty()) return all_different(store, xs, Strength::kAdaptive);
  std::ranges::sort(xs);
  for (size_t i = 1; i < xs.size(); ++i) {
    if (xs[i] == xs[i - 1] && !store.require(store.intersect(xs[i], excepted))) return;
  }
  const Views open = eliminate(store, xs, excepted);
  if (open.size() < 3 || open.size() > kLargestMatching || store.failed()) return;
  store.post<Adaptive<MatchingFilter>>(open, std::move(excepted));
}

}  // namespace ariane::fd
