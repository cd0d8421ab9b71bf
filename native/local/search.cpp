#include "local/search.hpp"

#include <cmath>
#include <tuple>

namespace ariane::local {
namespace {

// A step takes longer once the network has outgrown the processor's cache.
constexpr double kTicksInAStep = 0.35, kSizeInCache = 10'000, kGreatestSlowdown = 4;
constexpr size_t kMovesPerNode = 16, kMovesForCost = 32;
constexpr double kCostWeightDecay = 0.99;
// A chain goes on while its loss so far is at most this many times the violation that it has
// caused.
constexpr double kOptimism = 1.5;

}  // namespace

Search::Search(Network network, uint64_t seed)
    : network_(std::move(network)),
      random_(seed),
      tabu_until_(network_.variables.size()),
      moved_at_(network_.variables.size()),
      seen_(network_.nodes.size()),
      best_(network_.variables.size()),
      is_changed_since_best_(network_.variables.size()) {
  const double size = double(network_.variables.size() + network_.nodes.size());
  step_cost_ = kTicksInAStep * std::clamp(std::sqrt(size / kSizeInCache), 1.0, kGreatestSlowdown);
}

uint64_t Search::ticks() const { return uint64_t(double(network_.steps) * step_cost_); }

bool Search::must_stop() {
  return stop_->tick(int64_t(network_.steps - std::exchange(charged_, network_.steps)) / 2);
}

void Search::adopt(Style style) {
  style_ = style;
  for (size_t i = 0; i < network_.nodes.size(); ++i)
    if (!network_.nodes[i].soft) network_.nodes[i].weight = network_.node_data[i].unit;
  network_.cost_weight = 0;
  network_.steps += network_.nodes.size();
}

void Search::move_to(std::span<const Int> values, double noise, Stop& stop) {
  std::vector<Int> start(network_.variables.size());
  changed_since_best_.clear();
  for (Var x = 0; x < start.size(); ++x) {
    const Variable& v = network_.variables[x];
    Int value = x < values.size() ? values[x] : 0;
    if (double(random_.below(1 << 20)) < noise * (1 << 20))
      value = v.low + Int(random_.below(fd::distance(v.low, v.high) + 1));
    start[x] = moves_.toward(x, value);
    changed_since_best_.push_back(x), is_changed_since_best_[x] = true;
  }
  network_.steps += 4 * start.size();
  network_.reset(start, stop);
}

bool Search::run(uint64_t work, std::optional<Int> limit, Stop& stop) {
  limit_ = limit, stop_ = &stop, charged_ = network_.steps;
  bool found = false;
  for (const uint64_t start = ticks(); ticks() - start < work;) {
    if (network_.violated().empty() && !costs_too_much()) {
      record(), found = true;
      if (!network_.objective) break;
      limit_ = network_.cost();
    }
    step();
    if (must_stop()) break;
  }
  return found;
}

void Search::record() {
  for (Var x : changed_since_best_) best_[x] = network_.value(x), is_changed_since_best_[x] = false;
  changed_since_best_.clear();
}

void Search::step() {
  network_.steps += 20;
  choose_focus();
  rank(ranking_);
  if (!ranking_.empty() && ranking_[0].growth < 0) return make(jump(ranking_[0])), commit();
  if (style_.chain > 1)
    for (size_t i = 0; i < std::min<size_t>(style_.starts, ranking_.size()); ++i)
      if (try_chain(ranking_[i].move)) return commit();
  add_weight();
  clock_ += ranking_.empty();  // lets the tabus run out
  if (style_.walks && !ranking_.empty()) make(ranking_[0].move), commit();
}

void Search::choose_focus() {
  const std::vector<uint32_t>& violated = network_.violated();
  focus_.clear(), moves_.found.clear();
  const size_t count = violated.size() + costs_too_much();
  for (size_t i = 0; i < std::min<size_t>(style_.focus, count); ++i) {
    const size_t at = count <= style_.focus ? i : size_t(random_.below(count));
    focus_.push_back(at < violated.size() ? violated[at] : kNone);
    if (focus_.back() == kNone) {
      lower_cost();
    } else {
      moves_.find_repairs(focus_.back(), kMovesPerNode);
    }
  }
}

// Finds moves for a few terms of the cost, each the costlier of two drawn at random.
void Search::lower_cost() {
  const std::vector<uint32_t>& costly = network_.costly();
  const auto draw = [&] {
    const uint32_t i = costly[random_.below(costly.size())];
    return std::pair(network_.node_data[i].unit * double(network_.nodes[i].violation), i);
  };
  const size_t enough = moves_.found.size() + kMovesForCost;
  for (size_t tries = std::min(costly.size(), kMovesForCost); tries > 0; --tries) {
    const auto first = draw(), second = draw();
    moves_.find_repairs(std::max(first, second).second, kMovesPerNode);
    network_.steps += 8;
    if (moves_.found.size() >= enough) return;
  }
}

// The moves found that are not tabu, best first. Of equals, the one that has waited longest leads.
void Search::rank(std::vector<Scored>& ranking) {
  ranking.clear();
  for (const Move move : moves_.found) {
    if (must_stop()) break;
    if (tabu_until_[move.x] <= clock_ && std::ranges::find(chain_, move.x) == chain_.end())
      ranking.push_back({move, network_.growth(move)});
  }
  const auto key = [&](const Scored& s) {
    return std::tuple(s.growth, moved_at_[s.move.x], s.move.x, s.move.value);
  };
  const auto sorted = ranking.begin() + ptrdiff_t(std::min<size_t>(style_.starts, ranking.size()));
  std::ranges::partial_sort(ranking, sorted, {}, key);
}

// Goes on in the move's direction while that pays. Where the weighted violation is convex, as with
// sums, this ends at its minimum.
Move Search::jump(Scored scored) {
  const Var x = scored.move.x;
  const Int way = scored.move.value > network_.value(x) ? 1 : -1;
  bool widening = true;
  for (Int stride = 1; stride > 0; stride = widening ? 2 * stride : stride / 2) {
    const Move further{x, moves_.toward(x, scored.move.value + way * stride)};
    const double growth = further == scored.move ? scored.growth : network_.growth(further);
    if (growth < scored.growth) {
      scored = {further, growth};
    } else {
      widening = false;
    }
  }
  return scored.move;
}

// The node whose weighted violation the chain has raised most. `total` gets the sum of the rises.
uint32_t Search::most_violated(double& total) {
  uint32_t worst = kNone;
  double most = 0;
  total = 0, ++visit_;
  network_.steps += network_.violation_changes().size();
  for (const auto [i, before] : network_.violation_changes()) {
    if (std::exchange(seen_[i], visit_) == visit_) continue;
    const Node& node = network_.nodes[i];
    const double weight =
        node.soft ? network_.cost_weight * network_.node_data[i].unit : node.weight;
    const double rise = weight * double(node.violation - before);
    total += std::max(rise, 0.0);
    if (rise > most) most = rise, worst = i;
  }
  return worst;
}

// Leaves the moves made if together they pay.
bool Search::try_chain(Move first) {
  const Network::Mark start = network_.mark();
  make(first);
  while (chain_.size() < style_.chain) {
    double repairable;
    const uint32_t broken = most_violated(repairable);
    if (broken == kNone || network_.growth(start) > kOptimism * repairable) break;
    moves_.found.clear();
    moves_.find_repairs(broken, kMovesPerNode);
    rank(repairs_);
    if (repairs_.empty()) break;
    make(repairs_[0].move);
    // A gain within the rounding of the weights is none.
    if (network_.growth(start) < -1e-9 * repairable) return true;
  }
  network_.undo(start), chain_.clear();
  return false;
}

void Search::make(Move move) {
  network_.apply(move);
  chain_.push_back(move.x);
}

void Search::commit() {
  ++clock_;
  for (Var x : chain_) {
    moved_at_[x] = clock_;
    tabu_until_[x] = clock_ + random_.below(style_.tenure + 1) + (style_.tenure > 0);
  }
  chain_.clear();
  network_.commit([&](Var x) {
    if (!is_changed_since_best_[x])
      is_changed_since_best_[x] = true, changed_since_best_.push_back(x);
  });
}

void Search::add_weight() {
  for (uint32_t i : focus_) {
    if (i != kNone) {
      network_.nodes[i].weight += network_.node_data[i].unit;
    } else {
      const double step = network_.variables[network_.objective->variable()].step;
      network_.cost_weight += 1 / std::max(step, 1.0);
    }
  }
  if (!costs_too_much()) network_.cost_weight *= kCostWeightDecay;
}

}  // namespace ariane::local
