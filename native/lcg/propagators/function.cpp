// A function of one variable, given point by point, as clauses.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

// Each step of the function ties a bound of x to a bound of z.
void rising_function(Engine& e, View x, View z, const std::vector<Point>& points, Int sign) {
  if (sign < 0) z = -z;
  for (size_t i = 1; i < points.size(); ++i) {
    if (points[i].z == points[i - 1].z) continue;
    const Atom argument = at_least(x, points[i].x), result = at_least(z, sign * points[i].z);
    e.clause({~argument, result}), e.clause({argument, ~result});
  }
}

bool is_monotone(const std::vector<Point>& points) {
  return std::ranges::is_sorted(points, {}, &Point::z) ||
         std::ranges::is_sorted(points, std::greater(), &Point::z);
}

void post_function(Loader& l, View x, View z, std::vector<Point> points) {
  Engine& e = l.engine;
  const Intervals arguments = e.domain(x), results = e.domain(z);
  std::erase_if(points,
                [&](Point p) { return !contains(arguments, p.x) || !contains(results, p.z); });
  if (points.empty()) return e.refute();
  std::vector<Int> xs, zs;
  for (const Point point : points) xs.push_back(point.x), zs.push_back(point.z);
  // A result that is only ever compared, as a cost is, does without equality literals.
  const bool enumerated = e.has_equalities(z);
  l.member(x, set_of(std::move(xs))), l.member(z, set_of(std::move(zs)));
  if (e.tick(8 * points.size())) return;
  if (!enumerated && is_monotone(points)) {
    return rising_function(e, x, z, points, points.front().z <= points.back().z ? 1 : -1);
  }
  for (const Point point : points) e.equals(x, point.x);
  std::ranges::stable_sort(points, {}, &Point::z);
  Atoms supports;
  for (size_t i = 0; i < points.size();) {
    const Int value = points[i].z;
    if (enumerated) {
      supports = {negated(e.equals(z, value))};
    } else {
      supports = {~at_least(z, value), ~at_most(z, value)};
    }
    const size_t conditions = supports.size();
    for (; i < points.size() && points[i].z == value; ++i) {
      const Lit chosen = e.equals(x, points[i].x);
      for (size_t k = 0; k < conditions; ++k) e.clause({negated(chosen), ~supports[k]});
      supports.push_back(chosen);
    }
    e.clause(supports);
  }
}

}  // namespace

void function(Loader& l, View x, View z, std::vector<Point> points) {
  std::vector<Int> xs;
  for (const Point point : points) xs.push_back(point.x);
  l.member(x, set_of(std::move(xs)));
  if (!is_monotone(points)) {
    for (const Point point : points) l.engine.equals(x, point.x);
  }
  l.defer([=, &l, points = std::move(points)] { post_function(l, x, z, points); });
}

}  // namespace ariane::lcg
