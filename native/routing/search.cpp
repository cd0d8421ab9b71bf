#include "routing/search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace ariane::routing {
namespace {

constexpr size_t kNeighbours = 100;
constexpr uint64_t kStepsPerTick = 6;
constexpr uint64_t kFirstRoundPerPlace = 20;
constexpr double kFirstTemperature = 0.8, kLastTemperature = 0.015;  // times the scale
constexpr double kPenaltyGrowth = 1.01, kPenaltyDecay = 0.997;

}  // namespace

Search::Search(Problem problem, uint64_t seed)
    : problem_(std::move(problem)), random_(seed), marked_(problem_.places()) {
  measure_scale();
  price_forbidden_arcs();
  find_neighbours();
  plan_.emplace(problem_);
  absence_penalties_.assign(problem_.places(), 20 * scale_);
  std::fill(plan_->penalties.begin(), plan_->penalties.end(), scale_);
}

// How much more than its cheapest arc a place pays for one of the next few.
void Search::measure_scale() {
  double detours = 0, prizes = 0;
  std::vector<double> row;
  for (Place from = 0; from < problem_.places(); ++from) {
    const double* costs = problem_.costs[from];
    row.clear();
    for (Place to = 0; to < problem_.places(); ++to) {
      if (to != from && costs[to] < kInfinite) row.push_back(costs[to]);
    }
    if (row.empty()) continue;
    const auto poor = row.begin() + std::min<size_t>(10, row.size() / 2);
    std::nth_element(row.begin(), poor, row.end());
    const double least = *std::min_element(row.begin(), poor + 1);
    detours += *poor - least;
    if (from != kDepot && costs[from] < kInfinite) prizes += std::abs(costs[from] - least);
  }
  scale_ = std::max((detours > 0 ? detours : prizes) / problem_.places(), 0.5);
}

// Makes all costs finite. A forbidden arc outweighs all that the others can add up to.
void Search::price_forbidden_arcs() {
  const Place places = problem_.places();
  double largest = scale_;
  required_.resize(places);
  for (Place from = 0; from < places; ++from) {
    double* costs = problem_.costs[from];
    if (from != kDepot && costs[from] == kInfinite) required_[from] = true, costs[from] = 0;
    for (Place to = 0; to < places; ++to) {
      if (costs[to] < kInfinite) largest = std::max(largest, std::abs(costs[to]));
    }
  }
  forbidden_cost_ = std::ceil(8 * largest * places);
  for (Place from = 0; from < places; ++from)
    std::replace(problem_.costs[from], problem_.costs[from] + places, kInfinite, forbidden_cost_);
}

// Nearness is by cost, less what every arc from a place pays. Ties go by the first dimension or
// quota.
void Search::find_neighbours() {
  const Place places = problem_.places();
  std::vector<double> least(places, kInfinite);
  for (Place from = 0; from < places; ++from) {
    for (Place to = 0; to < places; ++to) {
      if (to != from) least[from] = std::min(least[from], problem_.costs[from][to]);
    }
  }
  const auto usage = [&](Place from, Place to) {
    if (!problem_.dimensions.empty()) return problem_.dimensions[0].amounts[from][to];
    return problem_.quotas.empty() ? 0 : problem_.quotas[0].weights[from][to];
  };
  const auto cost = [&](Place from, Place to) { return problem_.costs[from][to] - least[from]; };
  neighbours_.resize(places);
  std::vector<std::tuple<double, double, uint64_t, Place>> others;
  for (Place a = 1; a < places; ++a) {
    others.clear();
    for (Place b = 1; b < places; ++b) {
      if (b == a) continue;
      const double there = cost(a, b), back = cost(b, a);
      const double both =
          std::max(there, back) < forbidden_cost_ / 2 ? (there + back) / 2 : std::min(there, back);
      others.emplace_back(both, usage(a, b) + usage(b, a), random_.next(), b);
    }
    const auto end = others.begin() + std::min(kNeighbours, others.size());
    std::partial_sort(others.begin(), end, others.end());
    neighbours_[a].push_back(a);
    for (auto other = others.begin(); other != end; ++other)
      neighbours_[a].push_back(std::get<3>(*other));
  }
}

bool Search::run(Stop& stop, uint64_t work) {
  const double before = best_cost_;
  for (uint64_t done = 0; done < work;) {
    step();
    const uint64_t ticks = std::exchange(plan_->steps, 0) / kStepsPerTick + 20;
    done += ticks;
    if (stop.tick(int64_t(ticks))) break;
  }
  return best_cost_ < before;
}

void Search::adopt(const Tours& tours) {
  const Tours own = plan_->tours();
  plan_->assign(tours);
  if (is_valid() && plan_->cost() < best_cost_) best_ = tours, best_cost_ = plan_->cost();
  // At a high temperature the search keeps its own routes, which diversifies better.
  if (temperature_ > 5 * kLastTemperature * scale_) plan_->assign(own);
}

void Search::start_round() {
  round_length_ = round_length_ ? 2 * round_length_ : kFirstRoundPerPlace * problem_.places();
  step_ = 0;
  temperature_ = kFirstTemperature * scale_;
  cooling_ = std::pow(kLastTemperature / kFirstTemperature, 1 / double(round_length_));
  if (best_cost_ < kInfinite) plan_->assign(best_);
}

void Search::step() {
  if (step_++ == round_length_) start_round();
  temperature_ *= cooling_;
  const double threshold = penalised_cost() - temperature_ * std::log(1 - uniform());
  ruin();
  recreate();
  if (plan_->cost() < best_cost_ && is_valid()) {
    best_ = plan_->tours(), best_cost_ = plan_->cost();
    plan_->steps += 4 * problem_.places();
    plan_->commit();
  }
  penalised_cost() <= threshold ? plan_->commit() : plan_->roll_back();
  adapt_penalties();
}

double Search::penalised_cost() const {
  double cost = plan_->cost();
  for (const Place place : plan_->absent()) cost += required_[place] * absence_penalties_[place];
  for (size_t q = 0; q < plan_->penalties.size(); ++q)
    cost += plan_->penalties[q] * plan_->excess(q);
  return cost;
}

bool Search::is_valid() const {
  for (size_t q = 0; q < plan_->penalties.size(); ++q) {
    if (plan_->excess(q) > 0) return false;
  }
  const auto is_required = [&](Place place) { return required_[place]; };
  return plan_->cost() < forbidden_cost_ / 2 &&
         std::none_of(plan_->absent().begin(), plan_->absent().end(), is_required);
}

// A penalty grows while its constraint is violated, and shrinks more slowly while it holds.
void Search::adapt_penalties() {
  const double most = 1e3 * forbidden_cost_;
  for (const Place place : plan_->absent())
    absence_penalties_[place] = std::min(absence_penalties_[place] * kPenaltyGrowth, most);
  plan_->steps += 4 * plan_->absent().size();
  absence_penalties_[seed_] =
      std::max(absence_penalties_[seed_] * kPenaltyDecay * kPenaltyDecay, scale_);
  for (size_t q = 0; q < plan_->penalties.size(); ++q) {
    double& penalty = plan_->penalties[q];
    penalty = std::clamp(penalty * (plan_->excess(q) > 0 ? kPenaltyGrowth : kPenaltyDecay),
                         1e-12 * scale_, most);
  }
}

}  // namespace ariane::routing
