// Learning from a conflict: resolve back to the first unique implication point, then drop the
// literals that the others imply (Sörensson and Biere, 2009).
#include "sat/solver.hpp"

namespace ariane::sat {

void Solver::learn() {
  const auto analyze_and_bump = [&](Lit lit) {
    if (analyze_literal(lit)) order_.bump(var_of(lit));
  };
  open_analysis();
  if (!is_binary(conflict_)) bump_clause(arena_[conflict_]);
  for (Lit lit : conflict()) analyze_and_bump(lit);
  resolve_to_first_uip([&](Var var) {
    if (!is_binary(origins_[var].reason)) bump_clause(arena_[origins_[var].reason]);
    for_each_reason_literal(var, analyze_and_bump);
  });
  const uint32_t glue = glue_of(learnt_) - 1;
  minimize();
  clear_marks();

  const uint32_t backjump = backjump_level();
  if (observer_ && observer_->wants_tree)
    observer_->conflict(names_(conflict()), names_(learnt_), backjump);

  restarts_.add_conflict(glue);
  order_.decay(stable_ ? kStableDecay : kFocusedDecay);
  decay_clauses();
  remember_phases();
  backtrack(backjump);
  assign(learnt_[0], add_learnt(learnt_, glue));
}

// `glue_of` must have stamped the clause's levels.
void Solver::minimize() {
  const auto redundant = [&](Lit lit) {
    return origins_[var_of(lit)].reason != kNoReason && is_redundant(var_of(lit));
  };
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), redundant), learnt_.end());
}

// Whether every chain of reasons from `var` ends in the learnt clause. Depth first, with results
// cached in the marks.
bool Solver::is_redundant(Var var) {
  minimizing_.clear();
  for (uint32_t next = 1;;) {
    const Reason reason = origins_[var].reason;
    const Lit pair[2] = {kNoLit, other_of(reason)};
    const Lits lits = is_binary(reason) ? Lits(pair) : arena_[reason].lits();
    for (; next < lits.size(); ++next) {
      const Mark known = marks_[var_of(lits[next])];
      if (known != kSeen && known != kRedundant && level_of(lits[next]) != 0) break;
    }
    if (next == lits.size()) {
      if (minimizing_.empty()) return true;
      mark(var, kRedundant);
      var = minimizing_.back().first, next = minimizing_.back().second;
      minimizing_.pop_back();
      continue;
    }
    const Var cause = var_of(lits[next]);
    minimizing_.emplace_back(var, next + 1);
    if (marks_[cause] == kNeeded || origins_[cause].reason == kNoReason ||
        level_stamps_[origins_[cause].level] != stamp_) {
      for (size_t i = 1; i < minimizing_.size(); ++i) mark(minimizing_[i].first, kNeeded);
      return false;
    }
    var = cause, next = 1;
  }
}

// Appends the decisions that made these literals false.
void Solver::trace_decisions(Lits falsified, std::vector<Lit>& decisions) {
  const auto analyze_literal = [&](Lit lit) {
    if (marks_[var_of(lit)] == kUnseen && level_of(lit) != 0) mark(var_of(lit), kSeen);
  };
  for (Lit lit : falsified) analyze_literal(lit);
  for (size_t i = 0; i < marked_.size(); ++i) {
    const Var var = marked_[i];
    if (origins_[var].reason == kNoReason)
      decisions.push_back(literal_of(var, value(literal_of(var, true)) == kTrue));
    else
      for_each_reason_literal(var, analyze_literal);
  }
  clear_marks();
}

}  // namespace ariane::sat
