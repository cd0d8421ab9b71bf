// Two modes take turns (Oh, 2015). The focused one restarts as soon as learnt clauses get worse
// than usual, which suits refutations. The stable one restarts seldom and steers for the longest
// assignment yet seen without conflict (Biere and Fleury, 2020), which suits models.
#include "sat/solver.hpp"

namespace ariane::sat {

bool Solver::restart_due() const {
  if (level() <= assumptions_.size()) return false;
  return stable_ ? restarts_.due_by_luby(kLubyUnit) : restarts_.due_by_glue(kRestartGap);
}

void Solver::restart() {
  ++counters.restarts;
  restarts_.restarted();
  uint32_t kept = uint32_t(assumptions_.size());
  if (stable_) {
    restarts_.advance_luby();
  } else if (const Lit next = pick_branch(); next != kNoLit) {
    // Decisions that would be taken again stay (van der Tak, Ramos and Heule, 2011).
    const double rival = order_.activity(var_of(next));
    while (kept < level() && order_.activity(var_of(trail_[level_starts_[kept]])) > rival) ++kept;
  }
  backtrack(kept);
}

bool Solver::switch_due() const {
  return switches_ ? ticks_ >= mode_end_ : double(counters.conflicts) >= kFirstModeLength;
}

void Solver::switch_mode() {
  if (switches_++ == 0) mode_unit_ = ticks_;
  stable_ = !stable_;
  const uint64_t round = switches_ / 2 + 1;
  mode_end_ = ticks_ + uint64_t(double(mode_unit_ * round * round) * (stable_ ? kStableShare : 1));
  restarts_.reset_luby();
  target_size_ = 0;
  restarts_.restarted();
  backtrack(uint32_t(assumptions_.size()));
}

// Called at a conflict: the levels below it had none.
void Solver::remember_phases() {
  if (!stable_) return;
  const Lits consistent = Lits(trail_).first(level_starts_.back());
  const auto record = [&](std::vector<Value>& phases, size_t& longest) {
    if (consistent.size() <= longest) return;
    longest = consistent.size();
    for (Lit lit : consistent) phases[var_of(lit)] = is_positive(lit) ? kTrue : kFalse;
  };
  record(target_, target_size_);
  record(best_, best_size_);
}

// Resets the saved phases in rotation: to the best phases, to all true or to all false. Two times
// in three, local search then improves them.
void Solver::rephase() {
  backtrack(0);
  const uint64_t turn = rephases_++ % 6;
  for (Var var = 0; var < variables(); ++var) {
    if (turn == 2)
      saved_[var] = kTrue;
    else if (turn == 5)
      saved_[var] = kFalse;
    else if (best_[var] != kUnset)
      saved_[var] = best_[var];
  }
  if (turn % 3 != 1) walk();
  std::fill(target_.begin(), target_.end(), kUnset);
  target_size_ = best_size_ = 0;
  next_rephase_ = counters.conflicts + uint64_t(kRephaseInterval) * (rephases_ + 1);
}

}  // namespace ariane::sat
