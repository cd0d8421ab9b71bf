// Unit propagation with two watched literals (Moskewicz and others, 2001) and blockers.
// At a fixpoint, a clause with a false watch has a true literal of no higher level.
#include "sat/solver.hpp"

namespace ariane::sat {

// Returns false on a conflict. Binary clauses go first, because they cost least.
bool Solver::propagate() {
  const Value* const values = values_.data();
  uint32_t* const words = arena_.words.data();
  size_t head = propagated_, binary_head = propagated_;
  uint64_t ticks = 0;
  conflict_ = kNoReason;
  while (head < trail_.size() && conflict_ == kNoReason) {
    for (; binary_head < trail_.size() && conflict_ == kNoReason; ++binary_head) {
      const Lit lit = trail_[binary_head];
      ticks += 1 + implications_[lit].size() / 8;
      for (Lit implied : implications_[lit]) {
        if (values[implied] == kTrue) continue;
        if (values[implied] == kFalse) {
          conflict_ = binary_reason(implied);
          binary_conflict_[0] = negated(lit), binary_conflict_[1] = implied;
          break;
        }
        assign(implied, binary_reason(negated(lit)));
      }
    }
    if (conflict_ != kNoReason) break;

    const Lit falsified = negated(trail_[head]);
    std::vector<Watch>& watches = watches_[trail_[head++]];
    Watch *read = watches.data(), *write = read, *const end = read + watches.size();
    ticks += watches.size() / 8;
    while (read != end) {
      const Watch watch = *write++ = *read++;
      if (values[watch.blocker] == kTrue) continue;
      ++ticks;
      Clause& clause = *reinterpret_cast<Clause*>(words + watch.ref);
      Lit* const lits = clause.begin();
      const Lit other = lits[0] ^ lits[1] ^ falsified;
      if (values[other] == kTrue) {
        write[-1].blocker = other;
        continue;
      }
      // Resuming where the last search ended keeps long clauses linear (Gent, 2013).
      Lit *const middle = lits + clause.resume, *const last = clause.end(), *found = middle;
      while (found != last && values[*found] == kFalse) ++found;
      if (found == last) {
        for (found = lits + 2; found != middle && values[*found] == kFalse;) ++found;
        if (found == middle) found = nullptr;
      }
      if (found) {
        const Lit replacement = *found;
        clause.resume = uint16_t(std::min<ptrdiff_t>(found - lits, UINT16_MAX));
        lits[0] = other, lits[1] = replacement, *found = falsified;
        watches_[negated(replacement)].push_back({other, watch.ref});
        --write;
      } else if (values[other] == kUnset) {
        lits[0] = other, lits[1] = falsified;
        assign(other, watch.ref);
      } else {
        conflict_ = watch.ref;
        while (read != end) *write++ = *read++;
      }
    }
    watches.erase(watches.begin() + (write - watches.data()), watches.end());
  }
  counters.propagations += binary_head - propagated_;
  propagated_ = head;
  ticks_ += ticks;
  return conflict_ == kNoReason;
}

Lits Solver::conflict() {
  return is_binary(conflict_) ? Lits(binary_conflict_) : arena_[conflict_].lits();
}

void Solver::backtrack(uint32_t target, bool save_phases) {
  if (level() <= target) return;
  const size_t size = level_starts_[target];
  for (Lit lit : Lits(trail_).subspan(size)) {
    values_[lit] = values_[negated(lit)] = kUnset;
    if (save_phases) saved_[var_of(lit)] = is_positive(lit) ? kTrue : kFalse;
    order_.insert(var_of(lit));
  }
  trail_.resize(size);
  level_starts_.resize(target);
  propagated_ = std::min(propagated_, size);
  reported_ = std::min(reported_, size);
}

}  // namespace ariane::sat
