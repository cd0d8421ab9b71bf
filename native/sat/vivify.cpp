// Shortening the best learnt clauses (Luo and others, 2017): assume their literals false one by
// one, and keep only those that a conflict needs.
#include "sat/solver.hpp"

namespace ariane::sat {

void Solver::vivify() {
  backtrack(0);
  std::vector<Ref> candidates;
  std::vector<uint32_t> occurrences(values_.size());
  for (Ref ref = first_learnt_; ref < arena_.end(); ref = arena_.after(ref)) {
    Clause& clause = arena_[ref];
    if (!clause.learnt || clause.vivified || clause.glue > kUsefulGlue + 1) continue;
    candidates.push_back(ref);
    for (Lit lit : clause) ++occurrences[lit];
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](Ref a, Ref b) { return arena_[a].activity > arena_[b].activity; });
  const uint64_t limit = ticks_ + uint64_t(double(ticks_ - vivify_ticks_) * kVivifyEffort);
  for (Ref ref : candidates) {
    if (ticks_ > limit || refuted_ || must_stop()) break;
    vivify(ref, occurrences);
  }
  settle_units();
  collect_garbage();
  vivify_ticks_ = ticks_;
  next_vivify_ = counters.conflicts + uint64_t(kVivifyInterval) + 200 * ++vivifications_;
}

void Solver::vivify(Ref ref, const std::vector<uint32_t>& occurrences) {
  arena_[ref].vivified = true;
  std::vector<Lit> lits(arena_[ref].begin(), arena_[ref].end()), shorter;
  if (std::any_of(lits.begin(), lits.end(), [&](Lit lit) { return value(lit) == kTrue; })) return;
  std::sort(lits.begin(), lits.end(), [&](Lit a, Lit b) {
    return std::pair(occurrences[a], a) > std::pair(occurrences[b], b);
  });
  Lit implied = kNoLit;
  bool consistent = true;
  for (Lit lit : lits) {
    if (value(lit) == kFalse) continue;
    if (value(lit) == kTrue) {
      implied = lit;
      break;
    }
    open_level();
    assign(negated(lit), kNoReason);
    if (!(consistent = propagate())) break;
  }
  if (implied != kNoLit) {
    const Lit negation = negated(implied);
    trace_decisions({&negation, 1}, shorter);
    shorter.push_back(negation);
  } else {
    trace_decisions(consistent ? Lits(lits) : conflict(), shorter);
  }
  backtrack(0, false);
  if (shorter.size() == lits.size()) return;

  for (Lit& lit : shorter) lit = negated(lit);
  const uint32_t glue = std::min(uint32_t(arena_[ref].glue), uint32_t(shorter.size() - 1));
  const Reason added = add_learnt(shorter, glue);
  if (shorter.size() > 2) {
    arena_[added].vivified = true;
    arena_[added].activity = arena_[ref].activity;
  }
  // It is still watched until the round ends, and the shorter clause implies whatever it does.
  discard(arena_[ref]);
  if (shorter.size() > 1) return;
  add_unit(shorter[0]);
  if (!propagate()) refute();
}

}  // namespace ariane::sat
