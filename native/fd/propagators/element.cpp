// result = xs[index].
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class Element final : public Propagator {
 public:
  Element(Store& store, Views xs, View index, View result)
      : Propagator(Cost::kLinear), xs_(std::move(xs)), index_(index), result_(result) {
    for (const View x : xs_) store.watch(*this, x, kDomain);
    store.watch(*this, index, kDomain);
    store.watch(*this, result, kDomain);
  }

  Verdict propagate(Store& store) override {
    if (store.fixed(index_)) {
      const View chosen = xs_[store.value(index_)];
      if (!equalise(store, chosen, result_)) return Verdict::kFailed;
      if (!store.fixed(chosen) || !store.fixed(result_)) return Verdict::kUnsure;
      return entailed_if(store.value(chosen) == store.value(result_));
    }
    store.tick(Int(xs_.size()));
    const bool small = store.small(result_);
    const Int base = store.min(result_);
    Int low = kInfinity, high = -kInfinity;
    uint64_t offered = 0;
    const bool consistent = store.each(index_, [&](Int i) {
      const View x = xs_[i];
      if (!may_be_equal(store, x, result_)) return store.remove(index_, i);
      if (small) offered |= store.mask(x, base);
      low = std::min(low, store.min(x));
      high = std::max(high, store.max(x));
      return true;
    });
    return unless_failed(consistent && (small ? store.keep(result_, base, offered)
                                              : store.set_bounds(result_, low, high)));
  }

 private:
  Views xs_;
  View index_, result_;
};

}  // namespace

void element(Store& store, Views xs, View index, View result) {
  if (!store.require(store.set_bounds(index, 0, Int(xs.size()) - 1))) return;
  if (store.fixed(index)) return keep_equal(store, xs[store.value(index)], result);
  if (!std::all_of(xs.begin(), xs.end(), [&](View x) { return store.fixed(x); })) {
    return void(store.post<Element>(std::move(xs), index, result));
  }
  std::vector<Int> pairs;
  store.each(index,
             [&](Int i) { return pairs.insert(pairs.end(), {i, store.value(xs[i])}), true; });
  table(store, {index, result}, make_table(2, pairs));
}

}  // namespace ariane::fd
