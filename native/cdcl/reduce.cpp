// Forgetting learnt clauses, in three tiers by glue: the lowest stay for good, the middle while
// they are used, and the rest compete by activity.
#include <cmath>
#include <cstring>

#include "cdcl/core.hpp"

namespace ariane::cdcl {

std::vector<Ref> Core::least_useful_clauses() {
  std::vector<std::pair<float, Ref>> candidates;
  for (Ref ref = first_learnt_; ref < arena_.end(); ref = arena_.after(ref)) {
    Clause& clause = arena_[ref];
    if (!clause.learnt || clause.garbage) continue;
    clause.activity /= clause_increment_;
    const bool is_reason = value(clause[0]) == kTrue && origins_[var_of(clause[0])].reason == ref;
    if (clause.used)
      --clause.used;
    else if (clause.glue > kCoreGlue && !is_reason)
      candidates.emplace_back(clause.activity, ref);
  }
  clause_increment_ = 1;
  std::sort(candidates.begin(), candidates.end());
  candidates.resize(size_t(double(candidates.size()) * kReduceShare));
  std::vector<Ref> refs;
  for (const auto& [activity, ref] : candidates) refs.push_back(ref);
  return refs;
}

// The cap keeps activities within a float's range.
uint64_t Core::reduction_interval(uint64_t conflicts) {
  return uint64_t(
      std::min(kReduceInterval + kReduceGrowth * std::sqrt(double(conflicts)), 50'000.0));
}

// Closes the gaps among the learnt clauses, without reading the original ones.
void Core::collect_garbage() {
  for (Ref ref = first_learnt_; ref < arena_.end(); ref = arena_.after(ref)) {
    for (Lit lit : arena_[ref].lits().first(2)) {
      if (marks_[var_of(lit)] != kUnseen) continue;
      mark(var_of(lit), kSeen);
      for (Lit side : {lit, negated(lit)})
        watches_[side].erase_if([&](Watch watch) { return watch.ref >= first_learnt_; });
    }
  }
  clear_marks();
  Ref kept = first_learnt_;
  for (Ref ref = first_learnt_, next; ref < arena_.end(); ref = next) {
    next = arena_.after(ref);
    if (arena_[ref].garbage) continue;
    if (Reason& reason = origins_[var_of(arena_[ref][0])].reason; reason == ref) reason = kept;
    std::memmove(&arena_.words[kept], &arena_.words[ref], (next - ref) * sizeof(Lit));
    watch(kept);
    kept += next - ref;
  }
  arena_.words.resize(watched_end_ = kept);
}

}  // namespace ariane::cdcl
