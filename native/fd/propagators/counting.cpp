// How often one value, or each of several, occurs.
#include <map>

#include "fd/constraints.hpp"
#include "fd/propagators/matching.hpp"

namespace ariane::fd {
namespace {

// Views that are known to have the value, or not to, leave the live prefix.
class Count final : public Propagator {
 public:
  Count(Store& store, Views xs, Int value, View total)
      : Propagator(Cost::kLinear), xs_(std::move(xs)), value_(value), total_(total) {
    live_ = Int(xs_.size());
    for (const View x : xs_) {
      if (store.contains(x, value)) store.watch(*this, x, kDomain);
    }
    store.watch(*this, total, kBounds);
  }

  Verdict propagate(Store& store) override {
    store.tick(live_ / 2);
    Int live = live_, sure = sure_;
    for (Int i = live; i--;) {
      const bool possible = store.contains(xs_[i], value_);
      if (possible && !store.fixed(xs_[i])) continue;
      sure += possible;
      std::swap(xs_[i], xs_[--live]);
    }
    if (live != live_) store.set(live_, live), store.set(sure_, sure);
    if (!store.set_bounds(total_, sure, sure + live)) return Verdict::kFailed;
    const bool none = store.max(total_) == sure, all = store.min(total_) == sure + live;
    if (!none && !all) return Verdict::kUnsure;
    for (Int i = 0; i < live; ++i) {
      if (!(none ? store.remove(xs_[i], value_) : store.assign(xs_[i], value_))) {
        return Verdict::kFailed;
      }
    }
    return Verdict::kEntailed;
  }

 private:
  Views xs_;
  Int value_;
  View total_;
  Int live_, sure_ = 0;
};

// The values that are not counted stand together as one more, which any number may take.
class Cardinality final : public Propagator {
 public:
  Cardinality(Store& store, Views xs, std::vector<Int> values, Views counts)
      : Propagator(Cost::kHeavy),
        xs_(std::move(xs)),
        counts_(std::move(counts)),
        values_(std::move(values)),
        previous_(xs_.size()) {
    for (const Int value : values_) extend(counted_, {value, value});
    for (const View x : xs_) store.watch(*this, x, kDomain);
    for (const View total : counts_) store.watch(*this, total, kBounds);
  }

  Verdict propagate(Store& store) override {
    const int others = int(values_.size());
    quotas_.clear();
    for (const View total : counts_) quotas_.push_back({store.min(total), store.max(total)});
    quotas_.push_back({0, Int(xs_.size())});
    matching_.clear();
    for (size_t i = 0; i < xs_.size(); ++i) {
      if (store.tick(others / 2)) return Verdict::kFailed;
      matching_.add_variable();
      uint64_t counted = 0;
      for (int v = 0; v < others; ++v) {
        if (store.contains(xs_[i], values_[v]))
          matching_.add_option(v, previous_[i] == v), ++counted;
      }
      if (counted < store.size(xs_[i])) matching_.add_option(others, previous_[i] == others);
    }
    if (!matching_.solve(store, quotas_)) return Verdict::kFailed;
    for (int i = 0; i < int(xs_.size()); ++i) {
      if (store.tick(others / 4)) return Verdict::kFailed;
      previous_[i] = matching_.held(i);
      for (const int v : matching_.options(i)) {
        if (matching_.possible(i, v)) continue;
        if (!(v == others ? store.intersect(xs_[i], counted_) : store.remove(xs_[i], values_[v]))) {
          return Verdict::kFailed;
        }
      }
    }
    return Verdict::kUnsure;
  }

 private:
  Views xs_, counts_;
  std::vector<Int> values_;
  Intervals counted_;
  std::vector<int> previous_;
  std::vector<Matching::Quota> quotas_;
  Matching matching_;
};

}  // namespace

void count(Store& store, Views xs, Int value, View total) {
  store.post<Count>(std::move(xs), value, total);
}

void cardinality(Store& store, Views xs, std::vector<Int> values, Views counts,
                 const std::function<void()>& pause) {
  std::map<Int, View> ascending;
  std::vector<Term> totals;
  for (size_t v = 0; v < values.size(); ++v) {
    if (pause) pause();
    ascending.emplace(values[v], counts[v]);
    totals.push_back({1, counts[v]});
    store.require(store.set_bounds(counts[v], 0, Int(xs.size())));
    count(store, xs, values[v], counts[v]);
  }
  const auto covered = [&](View x) {
    if (pause) pause();
    const auto has = [&](Int value) { return store.contains(x, value); };
    return uint64_t(std::count_if(values.begin(), values.end(), has)) == store.size(x);
  };
  const bool closed = std::all_of(xs.begin(), xs.end(), covered);
  values.clear(), counts.clear();
  for (const auto& [value, total] : ascending) values.push_back(value), counts.push_back(total);
  store.post<Cardinality>(xs, std::move(values), std::move(counts));
  linear(store, std::move(totals), closed ? Relation::kEqual : Relation::kAtMost, Int(xs.size()));
}

}  // namespace ariane::fd
