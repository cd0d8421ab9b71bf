// The levels of a learnt clause, and the marks of an analysis.
#include "cdcl/core.hpp"

namespace ariane::cdcl {

// The number of levels among the literals (Audemard and Simon, 2009). They stay stamped.
uint32_t Core::glue_of(Lits lits) {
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

// The second highest level in `learnt_`. A literal of that level moves to where it is watched.
uint32_t Core::backjump_level() {
  uint32_t backjump = 0;
  for (size_t i = 1; i < learnt_.size(); ++i) {
    if (level_of(learnt_[i]) <= backjump) continue;
    backjump = level_of(learnt_[i]);
    std::swap(learnt_[1], learnt_[i]);
  }
  return backjump;
}

void Core::bump_clause(Clause& clause) {
  if (!clause.learnt) return;
  clause.activity += clause_increment_;
  if (clause.glue > kCoreGlue)
    clause.glue = uint8_t(std::min<uint32_t>(clause.glue, glue_of(clause.lits())));
  if (clause.glue <= kUsefulGlue) clause.used = 2;
}

void Core::clear_marks() {
  for (Var var : marked_) marks_[var] = kUnseen;
  ticks_ += marked_.size();
  marked_.clear();
}

}  // namespace ariane::cdcl
