#include "sat/enumerator.hpp"

#include <utility>

namespace ariane::sat {

Enumerator::Enumerator(Solver& solver, std::vector<Lit> chosen)
    : solver_(solver), chosen_(std::move(chosen)), is_chosen_(solver.variables()) {
  for (Lit lit : chosen_) is_chosen_[var_of(lit)] = true;
}

Verdict Enumerator::next() {
  if (std::exchange(started_, true)) {
    if (!extend_path()) return Verdict::kStopped;
    if (!flip_last_decision()) return Verdict::kUnsatisfiable;
  }
  Verdict verdict;
  while ((verdict = solver_.solve(path_)) == Verdict::kUnsatisfiable) {
    // The assumption after the solver's last level is false, so nothing below it is left.
    path_.resize(solver_.refuted_ ? 0 : solver_.level() + 1);
    flipped_.resize(path_.size());
    if (!flip_last_decision()) return verdict;
  }
  if (verdict == Verdict::kSatisfiable)
    for (Lit& lit : chosen_) lit ^= solver_.value(lit) == kFalse;
  return verdict;
}

// Adds decisions until the path implies the last model on all chosen variables.
bool Enumerator::extend_path() {
  while (path_.size() < solver_.level()) {
    const Lit decision = solver_.trail_[solver_.level_starts_[path_.size()]];
    if (!is_chosen_[var_of(decision)]) break;
    path_.push_back(decision);
  }
  solver_.backtrack(uint32_t(path_.size()));
  for (Lit lit : chosen_) {
    if (solver_.value(lit) != kUnset) continue;
    if (solver_.must_stop()) return false;
    path_.push_back(lit);
    solver_.open_level();
    solver_.assign(lit, kNoReason);
    solver_.enter_node(lit, false);
    solver_.propagate();  // no conflict: these are all literals of one model
    solver_.report_node();
  }
  solver_.assumptions_ = path_;
  flipped_.resize(path_.size(), false);
  return true;
}

// Takes the other branch of the deepest decision that has one left.
bool Enumerator::flip_last_decision() {
  while (!path_.empty() && flipped_.back()) path_.pop_back(), flipped_.pop_back();
  if (path_.empty()) return false;
  path_.back() = negated(path_.back());
  flipped_.back() = true;
  return true;
}

}  // namespace ariane::sat
