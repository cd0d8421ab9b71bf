// Learning from a conflict: resolve back to the first unique implication point (Marques-Silva and
// Sakallah, 1996), then drop the literals that the others imply (Sörensson and Biere, 2009).
#include "sat/solver.hpp"

namespace ariane::sat {

void Solver::learn() {
  find_first_uip();
  const uint32_t glue = glue_of(learnt_) - 1;
  minimize();
  clear_marks();

  uint32_t backjump = 0;
  for (size_t i = 1; i < learnt_.size(); ++i) {
    if (level_of(learnt_[i]) <= backjump) continue;
    backjump = level_of(learnt_[i]);
    std::swap(learnt_[1], learnt_[i]);
  }
  if (observer_ && observer_->wants_tree)
    observer_->conflict(names_(conflict()), names_(learnt_), backjump);

  recent_glue_.add(glue), usual_glue_.add(glue);
  order_.decay(stable_ ? kStableDecay : kFocusedDecay);
  clause_increment_ *= float(1 / kClauseDecay);
  remember_phases();
  backtrack(backjump);
  assign(learnt_[0], add_learnt(learnt_, glue));
}

// Leaves the clause in `learnt_`, its one literal of this level first, and its variables marked.
void Solver::find_first_uip() {
  learnt_.assign(1, kNoLit);
  const uint32_t current = level();
  uint32_t open = 0;
  const auto meet = [&](Lit lit) {
    const Var var = var_of(lit);
    if (marks_[var] != kUnseen || origins_[var].level == 0) return;
    mark(var, kSeen);
    order_.bump(var);
    if (origins_[var].level == current)
      ++open;
    else
      learnt_.push_back(lit);
  };
  if (!is_binary(conflict_)) touch(arena_[conflict_]);
  for (Lit lit : conflict()) meet(lit);
  for (size_t at = trail_.size();;) {
    while (marks_[var_of(trail_[--at])] == kUnseen) continue;
    if (--open == 0) {
      learnt_[0] = negated(trail_[at]);
      return;
    }
    const Var var = var_of(trail_[at]);
    if (!is_binary(origins_[var].reason)) touch(arena_[origins_[var].reason]);
    for_each_cause(var, meet);
  }
}

void Solver::touch(Clause& clause) {
  if (!clause.learnt) return;
  clause.activity += clause_increment_;
  if (clause.glue > kCoreGlue)
    clause.glue = uint8_t(std::min<uint32_t>(clause.glue, glue_of(clause.lits())));
  if (clause.glue <= kUsefulGlue) clause.used = 2;
}

// The number of levels among the literals (Audemard and Simon, 2009). They stay stamped.
uint32_t Solver::glue_of(Lits lits) {
  if (level_stamps_.size() <= level()) level_stamps_.resize(2 * size_t(level()) + 1);
  const uint64_t stamp = ++stamp_;
  uint32_t glue = 0;
  for (Lit lit : lits) {
    uint64_t& stamped = level_stamps_[level_of(lit)];
    glue += stamped != stamp;
    stamped = stamp;
  }
  return glue;
}

// The clause's levels must be stamped.
void Solver::minimize() {
  const auto redundant = [&](Lit lit) {
    return origins_[var_of(lit)].reason != kNoReason && is_redundant(var_of(lit));
  };
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), redundant), learnt_.end());
}

// Whether every chain of reasons from `var` ends in the learnt clause. Depth first, remembering.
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

void Solver::clear_marks() {
  for (Var var : marked_) marks_[var] = kUnseen;
  ticks_ += marked_.size();
  marked_.clear();
}

// Appends the decisions that made these literals false.
void Solver::trace_decisions(Lits falsified, std::vector<Lit>& decisions) {
  const auto meet = [&](Lit lit) {
    if (marks_[var_of(lit)] == kUnseen && level_of(lit) != 0) mark(var_of(lit), kSeen);
  };
  for (Lit lit : falsified) meet(lit);
  for (size_t i = 0; i < marked_.size(); ++i) {
    const Var var = marked_[i];
    if (origins_[var].reason == kNoReason)
      decisions.push_back(literal_of(var, value(literal_of(var, true)) == kTrue));
    else
      for_each_cause(var, meet);
  }
  clear_marks();
}

}  // namespace ariane::sat
