#include "routing/plan.hpp"

#include <algorithm>
#include <utility>

namespace ariane::routing {

namespace {
constexpr uint64_t kPositionsPerBlink = 64;
}

Plan::Plan(const Problem& problem)
    : penalties(problem.quotas.size()),
      problem_(problem),
      costs_into_(problem.costs.transposed()),
      locations_(problem.places()) {
  totals_.weights.resize(problem.quotas.size());
  for (Place place = 1; place < problem.places(); ++place)
    leave_out(place), charge_absence(place, 1);
  do open_route();
  while (problem.vehicles_differ() && routes() < problem.vehicles);
  commit();
}

uint32_t Plan::routes_in_use() const {
  const auto in_use = [](const Route& route) { return route.stops.size() > 2; };
  return uint32_t(std::count_if(routes_.begin(), routes_.end(), in_use));
}

Tours Plan::tours() const {
  Tours tours;
  for (const Route& route : routes_) {
    if (route.stops.size() > 2 || problem_.vehicles_differ())
      tours.emplace_back(route.stops.begin() + 1, route.stops.end() - 1);
  }
  return tours;
}

double Plan::excess(size_t quota, double change) const {
  const double total = totals_.weights[quota] + change;
  return std::max({0.0, total - problem_.quotas[quota].high, problem_.quotas[quota].low - total});
}

double Plan::penalty_of_detour(Place before, Place place, Place after, double sign) const {
  double penalty = 0;
  for (size_t q = 0; q < penalties.size(); ++q) {
    const Matrix& w = problem_.quotas[q].weights;
    const double change = w[before][place] + w[place][after] - w[before][after] - w[place][place];
    penalty += penalties[q] * (excess(q, sign * change) - excess(q));
  }
  return penalty;
}

bool Plan::has_room(uint32_t r, Place place) const {
  const Route& route = routes_[r];
  for (size_t c = 0; c < route.loads.size(); ++c) {
    const Capacity& capacity = problem_.capacities[c];
    if (route.loads[c] + capacity.demands[place] > capacity.limits[r]) return false;
  }
  return problem_.may_serve(r, place);
}

bool Plan::is_on_time(const Route& route, uint32_t position, Place place) const {
  const Place before = route.stops[position], after = route.stops[position + 1];
  size_t at = position;
  for (const Dimension& d : problem_.dimensions) {
    double value = route.levels[at].value + d.amounts[before][place];
    if (d.waits) value = std::max(value, d.low[place]);
    if (value < d.low[place] || value > d.high[place]) return false;
    value += d.amounts[place][after];
    if (value > route.levels[at + 1].most || value < route.levels[at + 1].least) return false;
    at += route.stops.size();
  }
  return true;
}

Plan::Range Plan::allowed_by_ties(uint32_t route, Place place) const {
  Range range{0, uint32_t(routes_[route].stops.size() - 2)};
  for (const Tie tie : problem_.ties[place]) {
    const Location other = locations_[tie.other];
    if (other.route == kNoRoute) continue;
    if (tie.kind == (other.route == route ? Tie::kApart : Tie::kTogether)) return {1, 0};
    if (other.route != route) continue;
    if (tie.kind == Tie::kBefore) range.last = std::min(range.last, other.position - 1);
    if (tie.kind == Tie::kAfter) range.first = std::max(range.first, other.position);
  }
  return range;
}

Insertion Plan::best_insertion(Place place, Random& random) {
  const double *into = costs_into_[place], *from = problem_.costs[place];
  const bool has_penalties = !penalties.empty();
  Insertion best;
  uint32_t idle = 0;
  steps += 20 + 3 * routes_.size();
  for (uint32_t r = 0; r < routes_.size(); ++r) {
    const Route& route = routes_[r];
    if (!has_room(r, place)) continue;
    if (route.stops.size() == 2 && ++idle > 1 && !problem_.vehicles_differ()) continue;
    const Range range = allowed_by_ties(r, place);
    const Place* stops = route.stops.data();
    steps += route.stops.size() * (1 + 4 * penalties.size());
    for (uint32_t at = range.first; at <= range.last; ++at) {
      double cost = into[stops[at]] + from[stops[at + 1]] - route.legs[at];
      if (has_penalties) cost += penalty_of_detour(stops[at], place, stops[at + 1], 1);
      // Each idle vehicle has the same chance.
      if (cost >= best.cost && (cost > best.cost || route.stops.size() > 2 || random.below(idle)))
        continue;
      steps += 5;
      if (is_on_time(route, at, place) && random.next() % kPositionsPerBlink != 0)
        best = {cost, r, at};
    }
  }
  best.cost -= from[place];
  return best;
}

Insertion Plan::on_its_own(Place place) const {
  for (uint32_t r = 0; r < routes(); ++r) {
    if (routes_[r].stops.size() == 2 && has_room(r, place) && is_on_time(routes_[r], 0, place) &&
        allowed_by_ties(r, place).first == 0)
      return {0, r, 0};
  }
  return {};
}

double Plan::removal_cost(Place place) const {
  const Route& route = routes_[route_of(place)];
  const uint32_t at = position_of(place);
  const Place before = route.stops[at - 1], after = route.stops[at + 1];
  return problem_.costs[before][after] + problem_.costs[place][place] - route.legs[at - 1] -
         route.legs[at] + penalty_of_detour(before, place, after, -1);
}

void Plan::insert(Place place, Insertion where) {
  Route& route = edit(where.route);
  const uint32_t at = where.position;
  const Place before = route.stops[at], after = route.stops[at + 1];
  take(place, where.route), charge_absence(place, -1);
  route.stops.insert(route.stops.begin() + at + 1, place);
  locate(where.route, at + 1);

  const double into = costs_into_[place][before], from = problem_.costs[place][after];
  const double detour = into + from - std::exchange(route.legs[at], into);
  route.legs.insert(route.legs.begin() + at + 1, from);
  route.cost += detour, totals_.cost += detour;
  for (size_t c = 0; c < route.loads.size(); ++c)
    route.loads[c] += problem_.capacities[c].demands[place];
  for (size_t q = 0; q < route.weights.size(); ++q) {
    const Matrix& w = problem_.quotas[q].weights;
    const double change = w[before][place] + w[place][after] - w[before][after];
    route.weights[q] += change, totals_.weights[q] += change;
  }
  schedule(route);
  steps += 40;
  if (route.stops.size() == 3 && routes_in_use() == routes()) open_route();
}

void Plan::rewrite(uint32_t r, std::span<const Place> places) {
  Route& route = edit(r);
  for (size_t at = 1; at + 1 < route.stops.size(); ++at) {
    const Place place = route.stops[at];
    if (route_of(place) == r) locations_[place].position = 0;
  }
  for (const Place place : places) {
    if (route_of(place) == kNoRoute) take(place, r), charge_absence(place, -1);
    locations_[place] = {r, 1};
  }
  for (size_t at = 1; at + 1 < route.stops.size(); ++at) {
    const Place place = route.stops[at];
    if (route_of(place) == r && position_of(place) == 0) leave_out(place), charge_absence(place, 1);
  }
  route.stops.resize(places.size() + 2);
  std::copy(places.begin(), places.end(), route.stops.begin() + 1);
  route.stops.back() = kDepot;
  for (size_t fault = 0;; route.stops.erase(route.stops.begin() + fault)) {
    locate(r, 1), add_up(route);
    if ((fault = first_violation(r)) == 0) break;
    leave_out(route.stops[fault]), charge_absence(route.stops[fault], 1);
  }
}

void Plan::assign(const Tours& tours) {
  for (uint32_t r = 0; r < routes(); ++r) rewrite(r, {});
  for (uint32_t r = 0; r < tours.size() && r < routes(); ++r) {
    rewrite(r, tours[r]);
    if (r + 1 == routes()) open_route();
  }
  commit();
}

void Plan::commit() {
  for (const uint32_t r : edited_) is_edited_[r] = false;
  edited_.clear();
  saved_totals_ = totals_;
}

void Plan::roll_back() {
  for (const uint32_t r : edited_) {
    const std::vector<Place>& stops = routes_[r].stops;
    for (size_t at = 1; at + 1 < stops.size(); ++at) locations_[stops[at]].position = 0;
  }
  for (const uint32_t r : edited_) {
    std::swap(routes_[r], saved_routes_[r]);
    const std::vector<Place>& stops = routes_[r].stops;
    for (uint32_t at = 1; at + 1 < stops.size(); ++at) {
      if (route_of(stops[at]) == kNoRoute) take(stops[at], r);
      locations_[stops[at]] = {r, at};
    }
  }
  for (const uint32_t r : edited_) {
    const std::vector<Place>& stops = saved_routes_[r].stops;
    for (size_t at = 1; at + 1 < stops.size(); ++at) {
      if (position_of(stops[at]) == 0) leave_out(stops[at]);
    }
    steps += 3 * stops.size();
  }
  totals_ = saved_totals_;
  commit();
}

Plan::Route& Plan::edit(uint32_t r) {
  if (!std::exchange(is_edited_[r], true)) {
    saved_routes_[r] = routes_[r], edited_.push_back(r);
    steps += 40 + routes_[r].levels.size();
  }
  return routes_[r];
}

// An idle vehicle costs something only if it is the only one, so this leaves the totals alone.
void Plan::open_route() {
  if (routes() == problem_.vehicles) return;
  Route& route = routes_.emplace_back();
  saved_routes_.emplace_back(), is_edited_.push_back(false);
  route.loads.resize(problem_.capacities.size());
  route.weights.resize(problem_.quotas.size());
  add_up(route), schedule(route);
}

void Plan::take(Place place, uint32_t route) {
  const uint32_t at = position_of(place);
  locations_[absent_[at] = absent_.back()].position = at;
  absent_.pop_back();
  locations_[place].route = route;
}

void Plan::leave_out(Place place) {
  locations_[place] = {kNoRoute, uint32_t(absent_.size())};
  absent_.push_back(place);
}

void Plan::locate(uint32_t r, size_t from) {
  const std::vector<Place>& stops = routes_[r].stops;
  for (size_t at = from; at + 1 < stops.size(); ++at) locations_[stops[at]].position = uint32_t(at);
  steps += (stops.size() - from) / 2;
}

void Plan::charge_absence(Place place, double sign) {
  totals_.cost += sign * problem_.costs[place][place];
  for (size_t q = 0; q < totals_.weights.size(); ++q)
    totals_.weights[q] += sign * problem_.quotas[q].weights[place][place];
}

void Plan::add_up(Route& route) {
  const std::vector<Place>& stops = route.stops;
  const size_t legs = stops.size() - 1;
  route.legs.resize(legs);
  double cost = 0;
  for (size_t at = 0; at < legs; ++at)
    cost += route.legs[at] = problem_.costs[stops[at]][stops[at + 1]];
  totals_.cost += cost - std::exchange(route.cost, cost);
  for (size_t c = 0; c < route.loads.size(); ++c) {
    route.loads[c] = 0;
    for (size_t at = 1; at < legs; ++at)
      route.loads[c] += problem_.capacities[c].demands[stops[at]];
  }
  for (size_t q = 0; q < route.weights.size(); ++q) {
    double weight = 0;
    for (size_t at = 0; at < legs; ++at)
      weight += problem_.quotas[q].weights[stops[at]][stops[at + 1]];
    totals_.weights[q] += weight - std::exchange(route.weights[q], weight);
  }
  steps += 30 + legs * (4 + route.loads.size() + route.weights.size());
}

// Returns the position of a stop at which a dimension leaves its bounds, or 0.
size_t Plan::schedule(Route& route) {
  const std::vector<Place>& stops = route.stops;
  const size_t last = stops.size() - 1;
  route.levels.resize(problem_.dimensions.size() * stops.size());
  steps += 5 * route.levels.size();
  Level* levels = route.levels.data();
  for (const Dimension& d : problem_.dimensions) {
    levels[0].value = d.low[kDepot];
    for (size_t at = 1; at < last; ++at) {
      const Place place = stops[at];
      double value = levels[at - 1].value + d.amounts[stops[at - 1]][place];
      if (d.waits) value = std::max(value, d.low[place]);
      if (value < d.low[place] || value > d.high[place]) return at;
      levels[at].value = value;
    }
    levels[last] = {0, -kInfinite, d.high[kDepot]};
    for (size_t at = last - 1; at > 0; --at) {
      const Place place = stops[at];
      const double amount = d.amounts[place][stops[at + 1]];
      levels[at].most = std::min(d.high[place], levels[at + 1].most - amount);
      levels[at].least =
          d.waits ? -kInfinite : std::max(d.low[place], levels[at + 1].least - amount);
    }
    if (last > 1 && levels[last - 1].value > levels[last - 1].most) return last - 1;
    levels += stops.size();
  }
  return 0;
}

size_t Plan::first_violation(uint32_t r) {
  Route& route = routes_[r];
  const size_t last = route.stops.size() - 2;
  for (size_t c = 0; c < route.loads.size(); ++c) {
    if (route.loads[c] > problem_.capacities[c].limits[r]) return last;
  }
  for (size_t at = 1; at <= last; ++at) {
    if (!problem_.may_serve(r, route.stops[at])) return at;
    if (problem_.ties[route.stops[at]].empty()) continue;
    const Range range = allowed_by_ties(r, route.stops[at]);
    if (range.first > range.last || at < range.first || at > range.last + 1) return at;
  }
  return schedule(route);
}

}  // namespace ariane::routing
