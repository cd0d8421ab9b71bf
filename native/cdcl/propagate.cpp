// Unit propagation with two watched literals (Moskewicz and others, 2001) and blockers.
// At a fixpoint, a clause with a false watch has a true literal of no higher level.
#include "cdcl/core.hpp"

namespace ariane::cdcl {

namespace {

// An unwatched literal that is not false, if any. Resuming where the last search ended keeps long
// clauses linear (Gent, 2013).
inline Lit* find_replacement(Clause& clause, const Value* values) {
  Lit *const first = clause.begin() + 2, *const last = clause.end();
  Lit *const start = clause.begin() + clause.resume, *found = start;
  while (found != last && values[*found] == kFalse) ++found;
  if (found == last) {
    for (found = first; found != start && values[*found] == kFalse;) ++found;
    if (found == start) return nullptr;
  }
  clause.resume = uint16_t(std::min<ptrdiff_t>(found - clause.begin(), UINT16_MAX));
  return found;
}

}  // namespace

inline bool Core::propagate_binaries(Lit lit) {
  const Value* const values = values_.data();
  ticks_ += 1 + implications_[lit].size() / 8;
  for (Lit implied : implications_[lit]) {
    if (values[implied] == kTrue) continue;
    if (values[implied] == kFalse) {
      conflict_ = binary_reason(implied);
      binary_conflict_[0] = negated(lit), binary_conflict_[1] = implied;
      return false;
    }
    assign(implied, binary_reason(negated(lit)));
  }
  return true;
}

inline bool Core::propagate_watches(Lit lit) {
  const Value* const values = values_.data();
  uint32_t* const words = arena_.words.data();
  const Lit falsified = negated(lit);
  auto& watches = watches_[lit];
  Watch *read = watches.begin(), *write = read, *const end = watches.end();
  uint64_t ticks = watches.size() / 8;
  while (read != end) {
    const Watch watch = *write++ = *read++;
    if (values[watch.blocker] == kTrue) continue;
    ++ticks;
    Clause& clause = *reinterpret_cast<Clause*>(words + watch.ref);
    const Lit other = clause[0] ^ clause[1] ^ falsified;
    if (values[other] == kTrue) {
      write[-1].blocker = other;
    } else if (Lit* const found = find_replacement(clause, values)) {
      const Lit replacement = *found;
      clause[0] = other, clause[1] = replacement, *found = falsified;
      watches_.push(negated(replacement), {other, watch.ref});
      --write;
    } else if (values[other] == kUnset) {
      clause[0] = other, clause[1] = falsified;
      assign(other, watch.ref);
    } else {
      conflict_ = watch.ref;
      while (read != end) *write++ = *read++;
    }
  }
  watches.end_at(write);
  ticks_ += ticks;
  return conflict_ == kNoReason;
}

// Returns false on a conflict. Binary clauses go first, because they cost least.
bool Core::propagate() {
  const size_t start = propagated_;
  size_t binary_head = start;
  conflict_ = kNoReason;
  for (bool consistent = true; consistent && propagated_ < trail_.size();) {
    while (consistent && binary_head < trail_.size())
      consistent = propagate_binaries(trail_[binary_head++]);
    consistent = consistent && propagate_watches(trail_[propagated_++]);
  }
  propagations_ += binary_head - start;
  return conflict_ == kNoReason;
}

Lits Core::conflict() {
  return is_binary(conflict_) ? Lits(binary_conflict_) : arena_[conflict_].lits();
}

void Core::backtrack(uint32_t target, bool save_phases) {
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
}

}  // namespace ariane::cdcl
