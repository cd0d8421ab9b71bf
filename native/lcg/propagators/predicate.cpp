// A test that can only be asked about whole assignments: forward checking on its last variable.
// The reason is the values of the others.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostToTry = 1 << 10;

class Predicate final : public Propagator {
 public:
  Predicate(Engine& e, Views xs, const flat::Test& holds, Lit literal)
      : xs_(std::move(xs)), holds_(holds), literal_(literal) {
    for (int32_t i = 0; i < int32_t(xs_.size()); ++i) {
      if (e.size(xs_[i]) <= kMostToTry) equalities(e, xs_[i]);
      e.on_bounds(xs_[i], *this, i);
    }
    e.on_true(literal, *this), e.on_true(negated(literal), *this);
  }

  bool notify(Engine& e, int32_t i) override { return !entailed_ && e.fixed(xs_[i]); }

  bool propagate(Engine& e) override {
    e.tick(xs_.size());
    std::optional<View> open;
    for (const View x : xs_) {
      if (e.fixed(x)) continue;
      if (open && open->variable() != x.variable()) return true;
      open = View::of(x.variable());
    }
    if (entailed_ || (open && e.value(literal_) == cdcl::kUnset)) return true;
    reason_.clear();
    for (const View x : xs_) {
      if (e.fixed(x)) explain_value(e, x, reason_);
    }
    if (open) return filter(e, *open);
    e.set(entailed_, true);
    return e.post(test(e, 0) ? literal_ : negated(literal_), reason_);
  }

 private:
  bool test(Engine& e, Int open_value) {
    values_.clear();
    for (const View x : xs_) values_.push_back(e.fixed(x) ? e.min(x) : x.outer(open_value));
    e.tick(1 << 8);
    return holds_(values_);
  }

  bool filter(Engine& e, View x) {
    if (e.size(x) > kMostToTry) return true;
    const bool wanted = e.is_true(literal_);
    reason_.push_back(wanted ? literal_ : negated(literal_));
    bool complete = true;
    for (const Int value : values_of(e, x)) {
      const Lit lit = e.find_equals(x, value);
      complete = complete && lit != kNoLit;
      if (lit != kNoLit && test(e, value) != wanted && !e.post(negated(lit), reason_)) return false;
      if (e.must_stop()) return true;
    }
    if (complete) e.set(entailed_, true);
    return true;
  }

  Views xs_;
  const flat::Test& holds_;
  Lit literal_;
  Int entailed_ = false;
  std::vector<Int> values_;
  Atoms reason_;
};

const Encoding predicate_encoding("predicate", [](Loader& l, const flat::Constraint& c) {
  l.engine.add<Predicate>(Priority::kLast, l.views(c.numbers(0)), c.test(1),
                          l.literal(c.handle(2)));
});

}  // namespace
}  // namespace ariane::lcg
