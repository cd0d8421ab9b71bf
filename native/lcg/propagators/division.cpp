// Quotients and remainders. A fixed divisor makes them linear, unless the rounding depends on a
// sign that is open.
#include "lcg/propagators/globals.hpp"
#include "lcg/propagators/operation.hpp"

namespace ariane::lcg {
namespace {

template <bool kFloors>
Box narrow_quotient(Box box) {
  return fd::narrow_quotient(box, kFloors);
}

// For a positive divisor. Once the quotient is known, the rest is linear.
Box narrow_positive_remainder(Box box, bool floors) {
  auto& [x, y, z] = box;
  if (y.empty()) return {};
  z = z & fd::remainders(x, y, floors);
  if (z.empty()) return {};
  y.low = std::max(y.low, std::max(z.low, -z.high) + 1);
  if (z.low > 0 && (!floors || x.low >= 0)) x.low = std::max(x.low, z.low);
  if (z.high < 0) x.high = std::min(x.high, z.high);
  if (box.empty()) return {};
  const Range any{-fd::kInfinity, fd::kInfinity};
  const Range q = fd::narrow_positive_quotient({x, y, any}, floors).z;
  if (q.empty()) return {};
  if (q.low == q.high) z = z & (x + -(q * y));
  if (!z.empty()) x = x & (z + q * y);
  return box.empty() ? Box{} : box;
}

template <bool kFloors>
Box narrow_remainder(Box box) {
  const Box above = narrow_positive_remainder({box.x, positive(box.y), box.z}, kFloors);
  const Box below = narrow_positive_remainder({-box.x, positive(-box.y), -box.z}, kFloors);
  return {above.x | -below.x, above.y | -below.y, above.z | -below.z};
}

struct Division {
  Division(Loader& l, const flat::Constraint& c)
      : x(l.view(c.handle(0))),
        y(l.view(c.handle(1))),
        z(l.view(c.handle(2))),
        floors(c.number(3) == 0) {
    l.engine.clause({at_most(y, -1), at_least(y, 1)});
  }

  // Tries to restate it as the floor division of x by a positive constant, which it returns.
  std::optional<Int> normalize(const Engine& e, bool is_remainder) {
    const Int divisor = fd::magnitude(e.min(y));
    if (!e.fixed(y) || divisor == 0 || divisor > fd::kLargest - 2) return {};
    if (!floors && e.min(x) < 0 && e.max(x) > 0) return {};
    if (e.min(y) < 0) x = -x, z = is_remainder ? -z : z;
    if (!floors && e.min(x) < 0) x = -x, z = -z;
    return divisor;
  }

  View x, y, z;
  bool floors;
};

// Adds clauses that pass single values, if other constraints care for them.
template <class Function>
void tabulate(Loader& l, View x, View z, Function result) {
  l.defer([=, &l] {
    const Engine& e = l.engine;
    if (!is_enumerated(e, x) && (!is_enumerated(e, z) || e.size(x) > 256)) return;
    std::vector<Point> points;
    for (const Int value : values_of(e, x)) points.push_back({value, result(value)});
    function(l, x, z, std::move(points));
  });
}

void quotient(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  Division d(l, c);
  const std::optional<Int> divisor = d.normalize(e, false);
  if (!divisor) {
    e.add<Operation>(Priority::kCheap, d.x, d.y, d.z,
                     d.floors ? narrow_quotient<true> : narrow_quotient<false>);
    return;
  }
  const auto result = [by = *divisor](Int value) { return Int(fd::floor_div(value, by)); };
  confine(l, d.z, result(e.min(d.x)), result(e.max(d.x)));
  e.sum_at_most(std::array{Term{*divisor, d.z}, Term{-1, d.x}}, 0);
  e.sum_at_most(std::array{Term{-*divisor, d.z}, Term{1, d.x}}, *divisor - 1);
  tabulate(l, d.x, d.z, result);
}

void remainder(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  Division d(l, c);
  const std::optional<Int> divisor = d.normalize(e, true);
  if (!divisor) {
    e.add<Operation>(Priority::kCheap, d.x, d.y, d.z,
                     d.floors ? narrow_remainder<true> : narrow_remainder<false>);
    return;
  }
  const Int by = *divisor;
  confine(l, d.z, 0, by - 1);
  const View q =
      e.integer({{Int(fd::floor_div(e.min(d.x), by)), Int(fd::floor_div(e.max(d.x), by))}});
  l.linear({{by, q}, {1, d.z}, {-1, d.x}}, flat::Relation::kEqual, 0);
  tabulate(l, d.x, d.z, [by](Int value) { return Int(value - by * fd::floor_div(value, by)); });
}

const Encoding quotient_encoding("quotient", quotient), remainder_encoding("remainder", remainder);

}  // namespace
}  // namespace ariane::lcg
