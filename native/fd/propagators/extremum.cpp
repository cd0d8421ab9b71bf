// The maximum of some views, at bounds strength; the minimum is its mirror image.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class Maximum final : public Propagator {
 public:
  Maximum(Store& store, Views xs, View result)
      : Propagator(xs.size() <= 2 ? Cost::kConstant : Cost::kLinear),
        xs_(std::move(xs)),
        result_(result) {
    for (const View x : xs_) store.watch(*this, x, kBounds);
    store.watch(*this, result, kBounds);
  }

  Verdict propagate(Store& store) override {
    store.tick(Int(xs_.size()));
    Int low = -kInfinity, high = -kInfinity;
    const View* candidate = nullptr;
    int candidates = 0;
    for (const View& x : xs_) {
      if (!store.set_max(x, store.max(result_))) return Verdict::kFailed;
      low = std::max(low, store.min(x));
      high = std::max(high, store.max(x));
      if (store.max(x) >= store.min(result_)) ++candidates, candidate = &x;
    }
    if (!candidates || !store.set_bounds(result_, low, high)) return Verdict::kFailed;
    return unless_failed(candidates > 1 || store.set_min(*candidate, store.min(result_)));
  }

  void precedences(const Store&, std::vector<Precedence>& found) const override {
    for (const View x : xs_) found.push_back({x, result_, 0});
  }

 private:
  Views xs_;
  View result_;
};

}  // namespace

void maximum(Store& store, Views xs, View result) { store.post<Maximum>(std::move(xs), result); }

void minimum(Store& store, Views xs, View result) {
  for (View& x : xs) x = -x;
  maximum(store, std::move(xs), -result);
}

}  // namespace ariane::fd
