#include "flat/walker.hpp"

#include <utility>

namespace ariane::flat {

Walker::Walker(const Definitions& definitions, Handles decisions)
    : definitions_(definitions),
      graph_(definitions.graph),
      decisions_(std::move(decisions)),
      decides_(graph_.model.size()),
      visits_(graph_.model.size()),
      openings_(graph_.model.constraints.size()) {
  for (Handle x : decisions_) decides_.at(x) = true;
}

void Walker::begin(size_t size, uint64_t seed, Stop& stop) {
  size_ = std::min(size, decisions_.size()), random_ = Random(seed), stop_ = &stop;
  ++stamp_, reached_.clear(), found_.clear();
}

bool Walker::visit(Handle x) {
  charge(*stop_, 1);
  if (is_full() || std::exchange(visits_[x], stamp_) == stamp_) return false;
  reached_.push_back(x);
  if (decides_[x]) found_.push_back(x);
  return true;
}

// A constraint on nearly everything, such as the objective's sum, says nothing of what is near.
bool Walker::links(uint32_t constraint) const {
  const size_t count = graph_.scope(constraint).size();
  if (openings_[constraint] == stamp_) return false;
  if (count <= 8) return true;
  const std::optional<Objective>& objective = graph_.model.objective;
  if (objective && definitions_.by[graph_.base(objective->handle)] == constraint) return false;
  return count <= 4 * size_ && 2 * count <= graph_.model.size();
}

// Visits its variables in random order; if `whole`, each with all that it depends on.
void Walker::open(uint32_t constraint, bool whole) {
  openings_[constraint] = stamp_;
  scope_.assign(graph_.scope(constraint).begin(), graph_.scope(constraint).end());
  for (size_t i = 0; i < scope_.size() && !is_full(); ++i) {
    std::swap(scope_[i], scope_[i + random_.below(scope_.size() - i)]);
    if (visit(scope_[i]) && whole) descend(reached_.size() - 1);
  }
}

// Follows the definitions of the variables reached, from this one on.
void Walker::descend(size_t first) {
  for (size_t at = first; at < reached_.size() && !is_full(); ++at) {
    const uint32_t by = definitions_.by[reached_[at]];
    if (decides_[reached_[at]] || by == kUndefined || !links(by)) continue;
    openings_[by] = stamp_;
    const std::span<const Handle> scope = graph_.scope(by);
    const size_t start = size_t(random_.below(scope.size()));
    for (size_t i = 0; i < scope.size(); ++i) visit(scope[(start + i) % scope.size()]);
  }
}

// Goes on from any decision that is not yet found. Returns false if the walk is over.
bool Walker::jump() {
  if (is_full()) return false;
  size_t at = size_t(random_.below(decisions_.size()));
  for (int tries = 0; !visit(decisions_[at]); ++tries)
    at = tries < 64 ? size_t(random_.below(decisions_.size())) : (at + 1) % decisions_.size();
  return true;
}

Handles Walker::support(uint32_t constraint, size_t size, Stop& stop) {
  begin(size, 0, stop);
  open(constraint, true);
  return found_;
}

Handles Walker::scattered_constraints(size_t size, uint64_t seed, Stop& stop) {
  begin(size, seed, stop);
  // Going through a decision favours the constraints that matter over those that only define.
  for (size_t tries = 4 * size_; tries > 0 && !is_full(); --tries) {
    const uint32_t any = uint32_t(random_.below(std::max<size_t>(openings_.size(), 1)));
    const auto near = graph_.constraints_of(decisions_[random_.below(decisions_.size())]);
    if (near.empty()) continue;
    const uint32_t constraint = random_.below(2) ? any : near[random_.below(near.size())];
    if (links(constraint)) open(constraint, true);
  }
  while (jump()) continue;
  return found_;
}

Handles Walker::near_variables(const Handles& from, size_t size, uint64_t seed, Stop& stop) {
  begin(size, seed, stop);
  for (Handle x : from)
    if (visit(x)) descend(reached_.size() - 1);
  for (size_t at = 0; !is_full() && (at < reached_.size() || jump()); ++at) {
    const std::span<const uint32_t> around = graph_.constraints_of(reached_[at]);
    const size_t start = around.empty() ? 0 : size_t(random_.below(around.size()));
    charge(stop, around.size());
    for (size_t i = 0; i < around.size() && !is_full(); ++i)
      if (const uint32_t c = around[(start + i) % around.size()]; links(c)) open(c, false);
  }
  return found_;
}

Handles Walker::near_constraints(const Handles& from, size_t size, uint64_t seed, Stop& stop) {
  begin(size, seed, stop);
  for (Handle x : from)
    if (visit(x)) descend(reached_.size() - 1);
  // The variables before `spent` have no constraint left to open.
  for (size_t spent = 0; !is_full() && (spent < reached_.size() || jump());) {
    const size_t at = spent + size_t(random_.below(reached_.size() - spent));
    const std::span<const uint32_t> around = graph_.constraints_of(reached_[at]);
    const size_t start = around.empty() ? 0 : size_t(random_.below(around.size()));
    size_t i = 0;
    while (i < around.size() && !links(around[(start + i) % around.size()])) ++i;
    charge(stop, 1 + i);
    if (i < around.size()) {
      open(around[(start + i) % around.size()], true);
    } else {
      std::swap(reached_[at], reached_[spent++]);
    }
  }
  return found_;
}

Handles Walker::all_but(const Handles& free) {
  ++stamp_;
  for (Handle x : free) visits_[graph_.model.views.at(x).variable()] = stamp_;
  Handles rest;
  for (Handle x : decisions_)
    if (visits_[x] != stamp_) rest.push_back(x);
  return rest;
}

}  // namespace ariane::flat
