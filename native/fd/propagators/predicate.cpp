// A test that can only be asked about whole assignments: forward checking on its last variable.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

class Predicate final : public Propagator {
 public:
  Predicate(Store& store, Views xs, Test holds, View literal)
      : Propagator(Cost::kHeavy), xs_(std::move(xs)), holds_(std::move(holds)), literal_(literal) {
    for (const View x : xs_) store.watch(*this, x, kFixed);
    store.watch(*this, literal, kFixed);
  }

  Verdict propagate(Store& store) override {
    constexpr uint64_t kMostToTry = 1 << 12;
    std::optional<View> open;
    for (const View x : xs_) {
      if (store.fixed(x)) continue;
      if (open && open->variable() != x.variable()) return Verdict::kFixpoint;
      open = View::of(x.variable());
    }
    if (!open) return entailed_if(store.assign(literal_, test(store, 0)));
    if (!store.fixed(literal_) || store.size(*open) > kMostToTry) return Verdict::kFixpoint;
    const bool wanted = store.value(literal_);
    Intervals kept;
    const bool finished = store.each(*open, [&](Int value) {
      if (test(store, value) == wanted) extend(kept, {value, value});
      return !store.tick(0);
    });
    return entailed_if(finished && store.intersect(*open, kept));
  }

 private:
  bool test(Store& store, Int open_value) {
    values_.clear();
    for (const View x : xs_)
      values_.push_back(store.fixed(x) ? store.value(x) : x.outer(open_value));
    store.tick(1 << 13);  // a user's function may take any time
    return holds_(values_);
  }

  Views xs_;
  Test holds_;
  View literal_;
  std::vector<Int> values_;
};

}  // namespace

void predicate(Store& store, Views xs, Test holds, View literal) {
  store.post<Predicate>(std::move(xs), std::move(holds), literal);
}

}  // namespace ariane::fd
