// Adding clauses at the root, and forgetting learnt ones with the literals made for them.
#include <cassert>

#include "lcg/engine.hpp"

namespace ariane::lcg {

using cdcl::kTrue;
using cdcl::kUnset;
using cdcl::Ref;
using cdcl::var_of;

namespace {
constexpr uint32_t kPermanent = 0;  // passed as the glue of a clause that is never deleted
constexpr size_t kLiteralsWorthFreeing = 1000;
}  // namespace

void Engine::clause(Lits lits) {
  scratch_.assign(lits.begin(), lits.end());
  add_clause(scratch_, kPermanent);
}

void Engine::clause(Premises atoms) { add_clause(atoms, kPermanent); }

void Engine::add_lemma(Premises atoms, uint32_t glue) { add_clause(atoms, std::max(glue, 1u)); }

void Engine::add_clause(Premises atoms, uint32_t glue) {
  size_t open = 0;
  Atom last;
  for (const Atom& a : atoms) {
    if (refuted_ || is_true(a)) return;
    if (!is_false(a)) ++open, last = a;
  }
  if (open == 1) {  // a unit is posted as a bound, without a literal
    if (!infer({last, 0, now(), nullptr})) refuted_ = true;
    return;
  }
  scratch_.clear();
  for (const Atom& a : atoms)
    if (!is_false(a)) scratch_.push_back(lazy_literal(a));
  add_clause(scratch_, glue);
}

void Engine::add_clause(std::vector<Lit>& lits, uint32_t glue) {
  assert(level() == 0);
  ticks_ += 4 + 2 * lits.size();
  for (Lit lit : lits)
    if (refuted_ || value(lit) == kTrue) return;
  std::erase_if(lits, [&](Lit lit) { return value(lit) != kUnset; });
  std::sort(lits.begin(), lits.end());
  lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
  for (size_t i = 1; i < lits.size(); ++i)
    if (lits[i] == negated(lits[i - 1])) return;
  if (lits.empty()) return refute();
  if (lits.size() == 1) return assign(lits[0], cdcl::kNoReason);
  if (glue != kPermanent) return void(attach_learnt(lits, glue));
  for (Lit lit : lits) pin(lit);
  if (lits.size() == 2) return add_binary(lits[0], lits[1]);
  watch(add_unwatched(lits));
}

void Engine::reduce_if_due() {
  if (conflicts_ >= next_reduce_) {
    for (Ref ref : least_useful_clauses()) arena_[ref].garbage = true;
    collect_garbage();
    ticks_ += (arena_.end() - first_learnt_) / 8;
    next_reduce_ = conflicts_ + reduction_interval(conflicts_);
  }
  if (level() == 0 && lazy_literals_ > next_freeing_ + kLiteralsWorthFreeing) {
    free_unused_literals();
    next_freeing_ = lazy_literals_ + lazy_literals_ / 2;
  }
}

// Every move of a bound sets the literals that it passes, so those that no clause uses are freed.
void Engine::free_unused_literals() {
  std::vector<bool> used(variables());
  for (Ref ref = first_learnt_; ref < arena_.end(); ref = arena_.after(ref)) {
    cdcl::Clause& clause = arena_[ref];
    clause.garbage =
        std::any_of(clause.begin(), clause.end(), [&](Lit lit) { return value(lit) == kTrue; });
    if (!clause.garbage)
      for (Lit lit : clause) used[var_of(lit)] = true;
  }
  collect_garbage();
  for (Integer& integer : integers_) {
    std::erase_if(integer.bound_literals, [&](const ValueLiteral& entry) {
      const Var var = var_of(entry.lit);
      if (value(entry.lit) != kUnset) return pin(entry.lit), true;
      if (roles_[var] != Role::kLazy || used[var] || implications_[entry.lit].size() ||
          implications_[negated(entry.lit)].size())
        return false;
      roles_[var] = Role::kFree, --lazy_literals_;
      free_variables_.push_back(var);
      return true;
    });
  }
  ticks_ += variables() + (arena_.end() - first_learnt_) / 4;
}

}  // namespace ariane::lcg
