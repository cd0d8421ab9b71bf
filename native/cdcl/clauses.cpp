// Adding variables and clauses.
#include "cdcl/core.hpp"

namespace ariane::cdcl {

Var Core::add_variable() {
  values_.insert(values_.end(), 2, kUnset);
  watches_.resize(values_.size());
  implications_.resize(values_.size());
  origins_.push_back({});
  marks_.push_back(kUnseen);
  saved_.push_back(kFalse);
  return variables() - 1;
}

void Core::add_binary(Lit a, Lit b) {
  implications_.push(negated(a), b);
  implications_.push(negated(b), a);
  ++binaries_;
}

// A clause that stays for good.
Ref Core::add_unwatched(Lits lits) {
  const bool none_learnt = first_learnt_ == arena_.end();
  const Ref ref = arena_.add(lits);
  if (none_learnt) first_learnt_ = arena_.end();
  return ref;
}

// Returns the reason that the clause gives its first literal.
Reason Core::attach_learnt(Lits lits, uint32_t glue) {
  if (lits.size() == 1) return kNoReason;
  if (lits.size() == 2) {
    add_binary(lits[0], lits[1]);
    return binary_reason(lits[1]);
  }
  const Ref ref = arena_.add(lits);
  Clause& clause = arena_[ref];
  clause.learnt = true;
  clause.glue = uint8_t(std::min(glue, 255u));
  clause.used = glue <= kUsefulGlue;
  clause.activity = clause_increment_;
  watch(ref);
  watched_end_ = arena_.end();
  return ref;
}

void Core::watch(Ref ref) {
  Clause& clause = arena_[ref];
  watches_.push(negated(clause[0]), {clause[1], ref});
  watches_.push(negated(clause[1]), {clause[0], ref});
}

}  // namespace ariane::cdcl
