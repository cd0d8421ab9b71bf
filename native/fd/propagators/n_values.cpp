// How many different values there are (Beldiceanu, 2001): at least those taken, and one for each
// of some domains that lie apart; at most those taken, and one for each view that may bring one.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class NValues final : public Propagator {
 public:
  NValues(Store& store, Views xs, View total)
      : Propagator(Cost::kHeavy), xs_(std::move(xs)), total_(total) {
    for (const View x : xs_) store.watch(*this, x, kDomain);
    store.watch(*this, total, kBounds);
  }

  Verdict propagate(Store& store) override {
    if (store.tick(4 * Int(xs_.size())) || !read(store)) return Verdict::kFailed;
    const Int known = Int(taken_.size()), may_add = Int(may_add_.size());
    const Int least = known + spread();
    const Int most = known + Int(std::min(uint64_t(may_add), on_offer() - taken_.size()));
    if (!store.set_bounds(total_, least, most)) return Verdict::kFailed;
    if (store.min(total_) == known + may_add) return unless_failed(add_all(store));
    return unless_failed(store.max(total_) > least || add_no_more(store));
  }

 private:
  bool read(Store& store) {
    taken_.clear(), may_add_.clear(), only_new_.clear(), possible_.clear();
    for (const View x : xs_) {
      if (store.fixed(x)) taken_.push_back(store.value(x));
    }
    std::ranges::sort(taken_);
    taken_.erase(std::ranges::unique(taken_).begin(), taken_.end());
    for (const Int value : taken_) possible_.push_back({value, value});
    for (const View x : xs_) {
      if (store.fixed(x)) continue;
      const Interval hull{store.min(x), store.max(x)};
      const auto first = std::ranges::lower_bound(taken_, hull.low);
      const auto last = std::ranges::upper_bound(taken_, hull.high);
      const auto shared = std::count_if(first, last, [&](Int v) { return store.contains(x, v); });
      if (store.tick(last - first)) return false;
      if (shared == 0) only_new_.push_back(hull);
      if (uint64_t(shared) == store.size(x)) continue;
      may_add_.push_back(x);
      store.intervals(x, domain_);
      possible_.insert(possible_.end(), domain_.begin(), domain_.end());
    }
    return true;
  }

  // Keeps a largest set of disjoint intervals in `only_new_`: each needs a value of its own.
  Int spread() {
    std::ranges::sort(only_new_, {}, &Interval::high);
    size_t kept = 0;
    for (const Interval hull : only_new_) {
      if (kept == 0 || hull.low > only_new_[kept - 1].high) only_new_[kept++] = hull;
    }
    only_new_.resize(kept);
    return Int(kept);
  }

  uint64_t on_offer() const {
    uint64_t size = 0;
    for (const Interval piece : united(possible_)) size += distance(piece.low, piece.high) + 1;
    return size;
  }

  Intervals taken_set() const {
    Intervals set;
    for (const Int value : taken_) extend(set, {value, value});
    return set;
  }

  bool add_all(Store& store) const {
    const Intervals taken = taken_set();
    return std::ranges::all_of(may_add_, [&](View x) {
      return !store.tick(Int(taken.size())) &&
             std::ranges::all_of(taken, [&](Interval piece) { return store.remove(x, piece); });
    });
  }

  bool add_no_more(Store& store) const {
    Intervals allowed = taken_set();
    allowed.insert(allowed.end(), only_new_.begin(), only_new_.end());
    allowed = united(std::move(allowed));
    return std::ranges::all_of(may_add_, [&](View x) {
      return !store.tick(Int(allowed.size())) && store.intersect(x, allowed);
    });
  }

  Views xs_;
  View total_;
  std::vector<Int> taken_;
  Views may_add_;       // the open views that have a value not taken
  Intervals only_new_;  // the bounds of those that have no taken value
  Intervals possible_, domain_;
};

}  // namespace

void n_values(Store& store, Views xs, View total) {
  const Int size = Int(xs.size());
  if (!store.require(store.set_bounds(total, size > 0, size))) return;
  if (store.min(total) == size) return all_different(store, std::move(xs), Strength::kAdaptive);
  store.post<NValues>(std::move(xs), total);
}

}  // namespace ariane::fd
