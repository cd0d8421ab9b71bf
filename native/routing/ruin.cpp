// Takes strings of stops out of routes that pass near one place.
#include <algorithm>

#include "routing/search.hpp"

namespace ariane::routing {
namespace {

constexpr double kMeanRemoved = 10, kLongestString = 10;
constexpr size_t kLongRoute = 24;  // which may lose several strings
constexpr uint64_t kRuinsPerReconnection = 10, kRuinsPerTrade = 10, kRuinsPerWholeRoute = 50;

}  // namespace

void Search::ruin() {
  const Place places = problem_.places();
  seed_ = 1 + Place(random_.below(places - 1));
  left_out_before_ = plan_->absent().size();
  const size_t visited = places - 1 - left_out_before_;
  if (visited == 0) return;
  const double longest = std::min(kLongestString, double(visited) / plan_->routes_in_use());
  if (random_.below(kRuinsPerReconnection) == 0) {
    if (const Place loose = reconnect(seed_); loose != kDepot) {
      if (random_.below(2)) remove_strings(loose, 2, 3);
      return remove_strings(seed_, 1, 3);
    }
  }
  if (const uint32_t route = plan_->route_of(seed_); route != kNoRoute &&
                                                     random_.below(kRuinsPerWholeRoute) == 0 &&
                                                     plan_->stops(route).size() < 2 * kLongRoute)
    return plan_->rewrite(route, {});
  if (problem_.vehicles_differ() && random_.below(kRuinsPerTrade) == 0)
    trade_vehicles(plan_->route_of(seed_), uint32_t(random_.below(plan_->routes())));
  const double most_strings = 4 * kMeanRemoved / (1 + longest) - 1;
  remove_strings(seed_, 1 + uint64_t(uniform() * most_strings), uint64_t(longest + uniform()));
}

void Search::remove_strings(Place seed, uint64_t strings, uint64_t longest) {
  for (const Place place : neighbours_[seed]) {
    const uint32_t route = plan_->route_of(place);
    plan_->steps += 4;
    if (route == kNoRoute) continue;
    const bool is_ruined = std::find(ruined_.begin(), ruined_.end(), route) != ruined_.end();
    if (is_ruined && (plan_->stops(route).size() < kLongRoute || is_near_a_mark(place))) continue;
    mark_string(place, longest);
    if (--strings == 0) break;
  }
  remove_marked();
}

// Half the time, the string is split: some stops in its middle stay.
void Search::mark_string(Place place, uint64_t longest) {
  const std::span<const Place> stops = plan_->stops(plan_->route_of(place));
  const uint64_t size = stops.size() - 2, at = plan_->position_of(place);
  const uint64_t length = 1 + random_.below(std::min(size, longest));
  uint64_t kept = 0;
  if (length > 1 && length < size && random_.below(2))
    kept = 1 + random_.below(std::min<uint64_t>(size - length, kLongRoute));
  const uint64_t span = length + kept;
  const uint64_t lowest = at >= span ? at - span + 1 : 1, highest = std::min(at, size - span + 1);
  const uint64_t first = lowest + random_.below(highest - lowest + 1);
  const uint64_t split = kept ? 1 + random_.below(length - 1) : length;
  for (uint64_t i = 0; i < length; ++i) mark(stops[first + i + (i < split ? 0 : kept)]);
}

bool Search::is_near_a_mark(Place place) const {
  const std::span<const Place> stops = plan_->stops(plan_->route_of(place));
  const size_t at = plan_->position_of(place);
  return std::any_of(stops.begin() + (at < 2 ? 0 : at - 2),
                     stops.begin() + std::min(at + 3, stops.size()),
                     [&](Place stop) { return marked_[stop]; });
}

void Search::mark(Place place) {
  const uint32_t route = plan_->route_of(place);
  if (marked_[place] || route == kNoRoute) return;
  marked_[place] = true, marks_.push_back(place);
  if (std::find(ruined_.begin(), ruined_.end(), route) == ruined_.end()) ruined_.push_back(route);
}

// Places that must ride together can change routes only together.
void Search::remove_marked() {
  for (size_t i = 0; i < marks_.size(); ++i) {
    for (const Tie tie : problem_.ties[marks_[i]]) {
      if (tie.kind == Tie::kTogether) mark(tie.other);
    }
  }
  for (const uint32_t route : ruined_) {
    places_.clear();
    for (const Place place : plan_->stops(route)) {
      if (place != kDepot && !marked_[place]) places_.push_back(place);
    }
    plan_->rewrite(route, places_);
  }
  for (const Place place : marks_) marked_[place] = false;
  marks_.clear(), ruined_.clear();
}

// Strings cannot turn a long stretch round, nor trade the ends of two routes. This does, by making
// a near place the next stop (2-opt and 2-opt*). Returns a place at the other new arc, if any.
Place Search::reconnect(Place a) {
  const std::vector<Place>& near = neighbours_[a];
  if (near.size() < 2) return kDepot;
  const Place b = near[1 + random_.below(std::min<size_t>(near.size() - 1, 8))];
  const uint32_t first = plan_->route_of(a), second = plan_->route_of(b);
  if (first == kNoRoute || second == kNoRoute) return kDepot;
  const std::span<const Place> one = plan_->stops(first), other = plan_->stops(second);
  const size_t i = plan_->position_of(a), j = plan_->position_of(b);
  if (first == second) {
    const size_t shift = random_.below(2), from = std::min(i, j) + shift,
                 to = std::max(i, j) + shift;
    const Place loose = one[shift ? from : to - 1];
    places_.assign(one.begin() + 1, one.end() - 1);
    std::reverse(places_.begin() + from - 1, places_.begin() + to - 1);
    plan_->rewrite(first, places_);
    return loose;
  }
  const Place loose = one[i + 1] != kDepot ? one[i + 1] : other[j - 1];
  places_.assign(one.begin() + 1, one.begin() + i + 1);
  places_.insert(places_.end(), other.begin() + j, other.end() - 1);
  others_.assign(other.begin() + 1, other.begin() + j);
  others_.insert(others_.end(), one.begin() + i + 1, one.end() - 1);
  plan_->rewrite(first, {}), plan_->rewrite(second, others_), plan_->rewrite(first, places_);
  return loose;
}

void Search::trade_vehicles(uint32_t one, uint32_t other) {
  if (one == kNoRoute || one == other) return;
  places_.assign(plan_->stops(other).begin() + 1, plan_->stops(other).end() - 1);
  others_.assign(plan_->stops(one).begin() + 1, plan_->stops(one).end() - 1);
  plan_->rewrite(one, {}), plan_->rewrite(other, others_), plan_->rewrite(one, places_);
}

}  // namespace ariane::routing
