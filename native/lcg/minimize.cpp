// Drops the atoms of a nogood that the others imply (Sörensson and Biere, 2009). They are tried in
// the order of the trail, so an earlier bound may stand in for any weaker one without a circle.
#include "lcg/engine.hpp"

namespace ariane::lcg {

using cdcl::var_of;

namespace {
constexpr int kDeepest = 24;
}

// `glue_of` must have stamped the nogood's levels.
void Engine::minimize() {
  std::sort(learnt_.begin() + 1, learnt_.end(),
            [&](Lit a, Lit b) { return positions_[var_of(a)] < positions_[var_of(b)]; });
  scratch_.clear();
  size_t kept = 1;
  for (Lit lit : Lits(learnt_).subspan(1)) {
    reasons_.clear();
    if (!is_redundant(var_of(lit), 0)) learnt_[kept++] = lit;
    const Atom need = needs_[var_of(lit)];
    if (const Atom a = need.is_literal() ? meaning(need.literal()) : need; !a.is_literal()) {
      known_[a.side] = std::max(known_[a.side], a.bound);
      scratch_.push_back(a.side);
    }
  }
  learnt_.resize(kept);
  for (Side side : scratch_) known_[side] = -fd::kInfinity;
}

// Whether every chain of reasons from `var` ends in the nogood.
bool Engine::is_redundant(Var var, int depth) {
  if (origins_[var].reason == cdcl::kNoReason || depth > kDeepest) return false;
  const size_t first = reasons_.size();
  explain(var, reasons_);
  const size_t last = reasons_.size();
  // The tests that need no recursion come first.
  size_t open = first;
  for (size_t i = first; i < last; ++i) {
    const Cause cause = cause_of(reasons_[i]);
    if (cause.lit == kNoLit) continue;
    if (const Atom a = cause.need.is_literal() ? meaning(cause.lit) : cause.need;
        !a.is_literal() && known_[a.side] >= a.bound)
      continue;
    const Var other = var_of(cause.lit);
    if (marks_[other] != kUnseen) {
      if (marks_[other] == kNeeded || !is_covered(cause)) return false;
    } else if (level_stamps_[origins_[other].level] != stamp_) {
      return false;
    } else {
      reasons_[open++] = reasons_[i];
    }
  }
  for (size_t i = first; i < open; ++i) {
    const Cause cause = cause_of(reasons_[i]);
    const Var other = var_of(cause.lit);
    if (marks_[other] == kUnseen) {
      needs_[other] = cause.need;
      reasons_.resize(open);
      mark(other, is_redundant(other, depth + 1) ? kRedundant : kNeeded);
    }
    if (marks_[other] == kNeeded || !is_covered(cause)) return false;
  }
  return true;
}

}  // namespace ariane::lcg
