// z = x ** y, where y is never negative.
#include "lcg/propagators/globals.hpp"
#include "lcg/propagators/operation.hpp"

namespace ariane::lcg {
namespace {

using fd::ceil_root;
using fd::floor_root;
using fd::narrow;
using fd::raised;

// x to a fixed power, with the sign of x. This is increasing and odd, so a second copy on the
// opposite views narrows the maxima.
class RisingPower final : public Propagator {
 public:
  RisingPower(Engine& e, View x, Int exponent, View z) : x_(x), z_(z), exponent_(exponent) {
    e.on_min(x, *this), e.on_min(z, *this);
  }

  bool propagate(Engine& e) override {
    e.tick(4);
    const Wide least = image(e.min(x_));
    if (least >= e.min(z_)) return e.post_lazily(at_least(z_, narrow(least)), *this, false);
    e.tick(16);
    return e.post_lazily(at_least(x_, narrow(ceil_root(e.min(z_), exponent_))), *this, true);
  }

  void explain(const Engine&, const Inference& inference, Atoms& reason) override {
    const Int bound = inference.fact.bound;
    reason.push_back(inference.data
                         ? at_least(z_, narrow(image(bound + x_.offset - 1) + 1))
                         : at_least(x_, narrow(ceil_root(bound + z_.offset, exponent_))));
  }

 private:
  Wide image(Int value) const {
    return value < 0 ? -raised(-value, exponent_) : raised(value, exponent_);
  }

  View x_, z_;
  Int exponent_;
};

Box narrow_power(Box box) {
  auto& [x, y, z] = box;
  y.low = std::max<Wide>(y.low, !z.has(1));
  if (y.empty()) return {};
  const Wide nearest = std::max({x.low, -x.high, Wide{0}});
  if (y.low < y.high) {
    const Wide most = raised(std::max<Wide>(x.reach(), 1), y.high);
    z = z & Range{x.low > 0 ? raised(x.low, y.low) : x.low == 0 ? 0 : -most, most};
  } else if (y.low % 2) {
    z = z & Range{raised(x.low, y.low), raised(x.high, y.low)};
  } else {
    z = z & Range{raised(nearest, y.low), raised(x.reach(), y.low)};
  }
  if (z.empty()) return {};
  if (nearest > 1) y.high = std::min<Wide>(y.high, fd::logarithm(z.reach(), nearest));
  if (z.low > 1 && x.reach() > 1) {
    y.low = std::max<Wide>(y.low, fd::logarithm(z.low - 1, x.reach()) + 1);
  }
  if (y.empty() || y.low == 0) return box;
  const Wide outer = floor_root(z.reach(), Int(y.low));
  x = x & Range{-outer, outer};
  if (x.low >= 0 && z.low > 0) x.low = std::max(x.low, ceil_root(z.low, Int(y.high)));
  return box;
}

const Encoding power_encoding("power", [](Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const View x = l.view(c.handle(0)), y = l.view(c.handle(1)), z = l.view(c.handle(2));
  e.clause({at_least(y, 0)});
  if (e.refuted()) return;
  if (e.fixed(y)) return power(l, x, e.min(y), z);
  if (e.fixed(x) && e.size(y) <= 64) {
    std::vector<Point> points;
    for (const Int k : values_of(e, y, 0)) points.push_back({k, narrow(raised(e.min(x), k))});
    return function(l, y, z, std::move(points));
  }
  e.add<Operation>(Priority::kCheap, x, y, z, narrow_power);
});

}  // namespace

void power(Loader& l, View x, Int exponent, View z) {
  Engine& e = l.engine;
  if (exponent == 0 || e.fixed(x)) {
    return confine(l, z, raised(e.min(x), exponent), raised(e.min(x), exponent));
  }
  if (exponent == 1) return equate(l, x, z);
  if (exponent % 2 == 0) x = magnitude_of(l, x);
  e.add<RisingPower>(Priority::kCheap, x, exponent, z);
  e.add<RisingPower>(Priority::kCheap, -x, exponent, -z);
}

}  // namespace ariane::lcg
