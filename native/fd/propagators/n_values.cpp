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
    const Int known = Int(taken_.size()), may_add = Int(adding_.size());
    const Int least = known + spread();
    const Int most = known + Int(std::min(uint64_t(may_add), on_offer() - taken_.size()));
    if (!store.set_bounds(total_, least, most)) return Verdict::kFailed;
    if (store.min(total_) == known + may_add) return unless_failed(add_all(store));
    return unless_failed(store.max(total_) > least || add_no_more(store));
  }

 private:
  bool read(Store& store) {
    taken_.clear(), adding_.clear(), strangers_.clear(), offers_.clear();
    for (const View x : xs_) {
      if (store.fixed(x)) taken_.push_back(store.value(x));
    }
    std::ranges::sort(taken_);
    taken_.erase(std::ranges::unique(taken_).begin(), taken_.end());
    for (const Int value : taken_) offers_.push_back({value, value});
    for (const View x : xs_) {
      if (store.fixed(x)) continue;
      const Interval hull{store.min(x), store.max(x)};
      const auto first = std::ranges::lower_bound(taken_, hull.low);
      const auto last = std::ranges::upper_bound(taken_, hull.high);
      const auto shared = std::count_if(first, last, [&](Int v) { return store.contains(x, v); });
      if (store.tick(last - first)) return false;
      if (shared == 0) strangers_.push_back(hull);
      if (uint64_t(shared) == store.size(x)) continue;
      adding_.push_back(x);
      store.intervals(x, domain_);
      offers_.insert(offers_.end(), domain_.begin(), domain_.end());
    }
    return true;
  }

  // Keeps as many of the strangers as lie apart.
  Int spread() {
    std::ranges::sort(strangers_, {}, &Interval::high);
    size_t kept = 0;
    for (const Interval hull : strangers_) {
      if (kept == 0 || hull.low > strangers_[kept - 1].high) strangers_[kept++] = hull;
    }
    strangers_.resize(kept);
    return Int(kept);
  }

  uint64_t on_offer() const {
    uint64_t size = 0;
    for (const Interval piece : united(offers_)) size += distance(piece.low, piece.high) + 1;
    return size;
  }

  Intervals taken_set() const {
    Intervals set;
    for (const Int value : taken_) extend(set, {value, value});
    return set;
  }

  bool add_all(Store& store) const {
    const Intervals taken = taken_set();
    return std::ranges::all_of(adding_, [&](View x) {
      return !store.tick(Int(taken.size())) &&
             std::ranges::all_of(taken, [&](Interval piece) { return store.remove(x, piece); });
    });
  }

  bool add_no_more(Store& store) const {
    Intervals allowed = taken_set();
    allowed.insert(allowed.end(), strangers_.begin(), strangers_.end());
    allowed = united(std::move(allowed));
    return std::ranges::all_of(adding_, [&](View x) {
      return !store.tick(Int(allowed.size())) && store.intersect(x, allowed);
    });
  }

  Views xs_;
  View total_;
  std::vector<Int> taken_;
  Views adding_;         // the open views that have a value not taken
  Intervals strangers_;  // the bounds of those that have no other
  Intervals offers_, domain_;
};

}  // namespace

void n_values(Store& store, Views xs, View total) {
  const Int size = Int(xs.size());
  if (!store.require(store.set_bounds(total, size > 0, size))) return;
  if (store.min(total) == size) return all_different(store, std::move(xs), Strength::kAdaptive);
  store.post<NValues>(std::move(xs), total);
}

}  // namespace ariane::fd
