// z = x * y. A factor with one or two values makes it linear.
#include "lcg/propagators/globals.hpp"
#include "lcg/propagators/operation.hpp"

namespace ariane::lcg {
namespace {

using fd::ceil_div;
using fd::floor_div;
using fd::narrow;
using fd::times;

// For factors that are never negative.
class Product final : public Propagator {
 public:
  Product(Engine& e, View x, View y, View z) : factors_{x, y}, z_(z) {
    for (const View view : {x, y, z}) e.on_bounds(view, *this);
  }

  bool propagate(Engine& e) override {
    e.tick(4);
    const auto [x, y] = factors_;
    if (!e.post_lazily(at_least(z_, narrow(times(e.min(x), e.min(y)))), *this, kLeast) ||
        !e.post_lazily(at_most(z_, narrow(times(e.max(x), e.max(y)))), *this, kMost)) {
      return false;
    }
    for (const uint64_t i : {0, 1}) {
      const View factor = factors_[i], other = factors_[1 - i];
      if (e.max(other) > 0 && Wide{e.min(factor)} * e.max(other) < e.min(z_) &&
          !e.post_lazily(at_least(factor, Int(ceil_div(e.min(z_), e.max(other)))), *this,
                         kLeastFactor + i)) {
        return false;
      }
      if (e.min(other) > 0 && Wide{e.max(factor)} * e.min(other) > e.max(z_) &&
          !e.post_lazily(at_most(factor, e.max(z_) / e.min(other)), *this, kMostFactor + i)) {
        return false;
      }
    }
    return true;
  }

  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const Int bound = inference.fact.bound;
    const Moment when = inference.when;
    if (inference.data == kLeast) return explain_least(e, bound + z_.offset, when, reason);
    if (inference.data == kMost) return explain_most(e, z_.offset - bound, when, reason);
    const View factor = factors_[inference.data & 1], other = factors_[~inference.data & 1];
    if (inference.data < kMostFactor) {
      const Int refused = bound + factor.offset - 1;
      const bool needless = times(refused, e.root_max(other)) < e.min_at(z_, when);
      const Int most = needless ? e.root_max(other) : e.max_at(other, when);
      reason.push_back(at_most(other, most));
      reason.push_back(at_least(z_, narrow(times(refused, most) + 1)));
    } else {
      const Int refused = factor.offset - bound + 1;
      const Int least = std::max(e.root_min(other), e.max_at(z_, when) / refused + 1);
      reason.push_back(at_least(other, least));
      reason.push_back(at_most(z_, narrow(times(refused, least) - 1)));
    }
  }

 private:
  enum : uint64_t { kLeast, kMost, kLeastFactor, kMostFactor = kLeastFactor + 2 };

  void explain_least(const Engine& e, Int least, Moment when, Atoms& reason) const {
    auto [x, y] = factors_;
    if (times(e.root_min(y), e.min_at(x, when)) >= least) std::swap(x, y);
    const Int a = std::max(e.root_min(x), Int(ceil_div(least, e.min_at(y, when))));
    reason.push_back(at_least(x, a));
    reason.push_back(at_least(y, Int(ceil_div(least, a))));
  }

  void explain_most(const Engine& e, Int most, Moment when, Atoms& reason) const {
    auto [x, y] = factors_;
    if (times(e.root_max(y), e.max_at(x, when)) <= most) std::swap(x, y);
    const Int b = e.max_at(y, when), a = b ? std::min(e.root_max(x), most / b) : e.root_max(x);
    reason.push_back(at_most(x, a));
    if (a) reason.push_back(at_most(y, most / a));
  }

  std::array<View, 2> factors_;
  View z_;
};

Range narrow_factor(Range x, Range y, Range z) {
  if (z.has(0) && y.has(0)) return x;
  x = (fd::factors(z, positive(y)) & x) | (fd::factors(-z, positive(-y)) & x);
  return z.has(0) ? x : positive(x) | -positive(-x);
}

Box narrow_product(Box box) {
  auto& [x, y, z] = box;
  z = z & x * y;
  if (!z.empty()) x = narrow_factor(x, y, z);
  if (!box.empty()) y = narrow_factor(y, x, z);
  return box;
}

void product(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  View x = l.view(c.handle(0)), y = l.view(c.handle(1)), z = l.view(c.handle(2));
  if (x == y) return power(l, x, 2, z);
  if (x == -y) return power(l, x, 2, -z);
  if (e.size(y) < e.size(x)) std::swap(x, y);
  if (e.max(x) <= 0) x = -x, z = -z;
  if (e.max(y) <= 0) y = -y, z = -z;
  const Int low = e.min(x), high = e.max(x);
  const Range products = Range{low, high} * Range{e.min(y), e.max(y)};
  confine(l, z, products.low, products.high);
  if (products.low == products.high || e.refuted()) return;

  const auto scale = [&](Int factor, Lit condition) {
    l.linear({{factor, y}, {-1, z}}, flat::Relation::kEqual, 0, condition);
  };
  if (e.size(x) <= 2 && std::max(-low, high) < fd::kLargest) {
    if (low == high) return scale(low, kTrueLit);
    const Lit greater = e.literal(at_least(x, high));
    if (low == 0 && e.min(y) >= 0) {
      e.clause({greater, at_most(z, 0)});
      e.sum_at_most(std::array{Term{1, z}, Term{-high, y}}, 0);
      return e.sum_at_most(std::array{Term{-1, z}, Term{high, y}}, 0, greater);
    }
    scale(low, negated(greater)), scale(high, greater);
  }
  if (x == z || y == z) {  // bounds alone would converge one value at a time
    const View other = x == z ? y : x;
    return e.clause({e.equals(z, 0), e.equals(other, 1)});
  }
  if (low >= 0 && e.min(y) >= 0) return void(e.add<Product>(Priority::kCheap, x, y, z));
  e.add<Operation>(Priority::kCheap, x, y, z, narrow_product);
}

const Encoding product_encoding("product", product);

}  // namespace
}  // namespace ariane::lcg
