// Puts the places that are left out where each costs least, in one of several orders.
#include <algorithm>

#include "routing/search.hpp"

namespace ariane::routing {
namespace {

constexpr size_t kOptionalCandidates = 20;

}  // namespace

void Search::recreate() {
  choose_candidates();
  order_candidates();
  // A group of optional places may be worth a detour that none of them is worth alone.
  const double credit = random_.below(2) ? 0 : 8 * scale_ * uniform() * uniform();
  bool on_credit = false;
  if (!required_[seed_] && plan_->route_of(seed_) == kNoRoute && random_.below(4) == 0) {
    const Insertion best =
        random_.below(2) ? plan_->best_insertion(seed_, random_) : plan_->on_its_own(seed_);
    if (best.route != kNoRoute) plan_->insert(seed_, best), on_credit = true;
  }
  for (const Place place : candidates_) {
    if (plan_->route_of(place) != kNoRoute) continue;
    const Insertion best = plan_->best_insertion(place, random_);
    if (best.route == kNoRoute || (!required_[place] && best.cost > credit)) continue;
    plan_->insert(place, best);
    on_credit |= !required_[place] && best.cost > 0;
  }
  if (on_credit) drop_unprofitable();
}

// All that are required or have just been removed, and a few optional ones near the seed.
void Search::choose_candidates() {
  const std::vector<Place>& absent = plan_->absent();
  candidates_.clear();
  for (size_t i = 0; i < absent.size(); ++i) {
    if (required_[absent[i]] || i >= left_out_before_) candidates_.push_back(absent[i]);
  }
  if (candidates_.size() == absent.size()) return;
  size_t wanted = 1 + random_.below(kOptionalCandidates);
  const auto consider = [&](Place place) {
    if (plan_->route_of(place) != kNoRoute || required_[place]) return;
    if (std::find(candidates_.begin(), candidates_.end(), place) != candidates_.end()) return;
    candidates_.push_back(place), --wanted;
  };
  for (size_t i = 0; i < neighbours_[seed_].size() && wanted > 0; ++i)
    consider(neighbours_[seed_][i]);
  consider(absent[random_.below(absent.size())]);
  plan_->steps += 150;
}

void Search::order_candidates() {
  const uint64_t order = random_.below(14);
  const Dimension* dimension = problem_.dimensions.empty() ? nullptr : &problem_.dimensions.back();
  const auto key = [&](Place place) {
    if (order < 4 && !problem_.capacities.empty()) return -problem_.capacities[0].demands[place];
    if (order == 4 || order == 5) return -problem_.costs[kDepot][place];
    if (order == 6) return problem_.costs[kDepot][place];
    if (order == 7 && dimension) return dimension->high[place] - dimension->low[place];
    if (order == 8 && dimension) return dimension->low[place];
    if (order == 9 && dimension) return -dimension->high[place];
    return 0.0;
  };
  keyed_.clear();
  for (const Place place : candidates_) keyed_.emplace_back(key(place) + uniform(), place);
  std::sort(keyed_.begin(), keyed_.end());
  for (size_t i = 0; i < keyed_.size(); ++i) candidates_[i] = keyed_[i].second;
  plan_->steps += 25 * keyed_.size();
}

void Search::drop_unprofitable() {
  for (const Place place : candidates_) {
    if (required_[place] || plan_->route_of(place) == kNoRoute) continue;
    if (plan_->removal_cost(place) < 0) mark(place), remove_marked();
  }
}

}  // namespace ariane::routing
