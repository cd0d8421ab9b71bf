// Values appear first in a given order (Gange and Stuckey, 2018). A sweep forwards finds where
// each can appear at the earliest, and a sweep backwards where it must have at the latest.
#include <unordered_map>

#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class Precede final : public Propagator {
 public:
  Precede(Store& store, Views xs, std::vector<Int> values)
      : Propagator(Cost::kLinear),
        xs_(std::move(xs)),
        values_(std::move(values)),
        allowed_(xs_.size(), Int(values_.size())),
        earliest_(values_.size()) {
    for (size_t rank = 0; rank < values_.size(); ++rank) ranks_[values_[rank]] = Int(rank);
    for (const View x : xs_) store.watch(*this, x, kDomain);
  }

  Verdict propagate(Store& store) override {
    Int reached = 0;
    for (size_t i = 0; i < xs_.size() && reached < Int(values_.size()); ++i) {
      if (store.tick(1) || !allow(store, i, reached + 1)) return Verdict::kFailed;
      if (store.contains(xs_[i], values_[reached])) earliest_[reached++] = i;
    }
    Int needed = 0;  // how many of the values must have appeared up to here
    for (size_t i = xs_.size(); i--;) {
      if (needed > 0 && store.contains(xs_[i], values_[needed - 1])) {
        --needed;
        if (earliest_[needed] == i && !store.assign(xs_[i], values_[needed]))
          return Verdict::kFailed;
      } else {
        needed = std::max(needed, least_rank(store, xs_[i], needed));
      }
    }
    return unless_failed(needed == 0);
  }

 private:
  // Leaves a view only so many of the values, from the first on.
  bool allow(Store& store, size_t i, Int count) {
    if (allowed_[i] <= count) return true;
    store.tick(allowed_[i] - count);
    for (Int rank = allowed_[i]; rank-- > count;) {
      if (!store.remove(xs_[i], values_[rank])) return false;
    }
    return store.set(allowed_[i], count), true;
  }

  // A value outside the order has rank 0, as the first has. It stops once it is down to `enough`.
  Int least_rank(Store& store, View x, Int enough) const {
    if (store.size(x) > values_.size()) return 0;
    Int least = Int(values_.size());
    store.each(x, [&](Int value) {
      const auto found = ranks_.find(value);
      least = std::min(least, found == ranks_.end() ? 0 : found->second);
      return store.tick(1), least > enough;
    });
    return least;
  }

  Views xs_;
  std::vector<Int> values_, allowed_;
  std::unordered_map<Int, Int> ranks_;
  std::vector<size_t> earliest_;
};

}  // namespace

void precede(Store& store, Views xs, std::vector<Int> values) {
  if (values.size() > 1) store.post<Precede>(std::move(xs), std::move(values));
}

}  // namespace ariane::fd
