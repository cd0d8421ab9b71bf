// Routes under change. They always respect capacities, dimensions and ties. They may leave out a
// place that must be visited, use a forbidden arc or miss a quota, at a penalty.
#pragma once

#include <span>

#include "common/random.hpp"
#include "routing/problem.hpp"

namespace ariane::routing {

using Tours = std::vector<std::vector<Place>>;

inline constexpr uint32_t kNoRoute = ~uint32_t{0};

// After the stop at `position`.
struct Insertion {
  double cost = kInfinite;
  uint32_t route = kNoRoute, position = 0;
};

class Plan {
 public:
  // Starts with no place visited. The problem's costs must be finite, and it must outlive the plan.
  explicit Plan(const Problem& problem);

  uint32_t routes() const { return uint32_t(routes_.size()); }
  uint32_t routes_in_use() const;
  // With the depot at both ends.
  std::span<const Place> stops(uint32_t route) const { return routes_[route].stops; }
  uint32_t route_of(Place place) const { return locations_[place].route; }
  uint32_t position_of(Place place) const { return locations_[place].position; }
  const std::vector<Place>& absent() const { return absent_; }
  // By vehicle, if they differ, and otherwise without the idle ones.
  Tours tours() const;

  // Of the arcs and of the places left out.
  double cost() const { return totals_.cost; }
  double excess(size_t quota) const { return excess(quota, 0); }
  // For each unit by which a quota is missed.
  std::vector<double> penalties;

  // Costs are changes of `cost` plus penalties. Each position is skipped with a small probability
  // (a "blink").
  Insertion best_insertion(Place place, Random& random);
  // On an idle vehicle, at a cost that is not worked out.
  Insertion on_its_own(Place place) const;
  double removal_cost(Place place) const;

  void insert(Place place, Insertion where);
  // The route becomes these places, of its own or absent, without those that it cannot serve.
  void rewrite(uint32_t route, std::span<const Place> places);
  void assign(const Tours& tours);

  // Keeps, or takes back, the changes since the last of these two calls.
  void commit();
  void roll_back();

  uint64_t steps = 0;  // of work, a nanosecond or two each

 private:
  // The value of a dimension at a stop, and its bounds if the rest of the route is to be served.
  struct Level {
    double value, least, most;
  };
  struct Route {
    std::vector<Place> stops{kDepot, kDepot};
    std::vector<double> legs;   // the cost of the arc from each stop
    std::vector<Level> levels;  // by dimension, then by stop
    std::vector<double> loads, weights;
    double cost = 0;
  };
  struct Location {
    uint32_t route = kNoRoute, position = 0;  // or the position in `absent_`
  };
  struct Totals {
    double cost = 0;
    std::vector<double> weights;
  };
  struct Range {
    uint32_t first, last;
  };

  double excess(size_t quota, double change) const;
  double penalty_of_detour(Place before, Place place, Place after, double sign) const;
  bool has_room(uint32_t route, Place place) const;
  bool is_on_time(const Route& route, uint32_t position, Place place) const;
  Range allowed_by_ties(uint32_t route, Place place) const;

  Route& edit(uint32_t route);
  void open_route();
  void take(Place place, uint32_t route);
  void leave_out(Place place);
  void locate(uint32_t route, size_t from);
  void charge_absence(Place place, double sign);
  void add_up(Route& route);
  size_t schedule(Route& route);
  size_t first_violation(uint32_t route);

  const Problem& problem_;
  Matrix costs_into_;
  std::vector<Route> routes_;
  std::vector<Location> locations_;
  std::vector<Place> absent_;
  Totals totals_;

  // As they were at the last commit; only the routes that have changed.
  std::vector<Route> saved_routes_;
  std::vector<uint32_t> edited_;
  std::vector<uint8_t> is_edited_;
  Totals saved_totals_;
};

}  // namespace ariane::routing
