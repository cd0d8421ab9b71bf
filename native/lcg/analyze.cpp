// Learning from a conflict. A bound in a reason stands for the first event that made it true, and
// each event remembers how much of it the nogood needs: only that much is explained, or learnt.
#include <stdexcept>

#include "lcg/engine.hpp"

namespace ariane::lcg {

using cdcl::kNoReason;
using cdcl::var_of;

// The event that first made a bound true. The bound must be true, but not at the root.
uint32_t Engine::event_behind(Atom bound) const {
  return first_event(bound.side,
                     [&](uint32_t, uint32_t next) { return events_[next].before >= bound.bound; });
}

// The cause's literal is kNoLit if the atom holds at the root.
Engine::Cause Engine::cause_of(Atom a) const {
  Lit lit = a.literal();
  if (!a.is_literal()) {
    if (a.bound <= root_[a.side]) return {kNoLit, a};
    if ((lit = booleans_[a.side >> 1]) == kNoLit) return {events_[event_behind(a)].lit, a};
    lit ^= a.side & 1;
  }
  const Origin origin = origins_[var_of(lit)];
  if (origin.level == 0) return {kNoLit, lit};
  if (origin.reason < kPassed || origin.reason == kNoReason) return {lit, lit};
  return {events_[origin.reason & kIndex].lit, Atom(meanings_[lit].side, meanings_[lit].bound)};
}

void Engine::explain(const Inferred& inference, Atom need, Atoms& reason) {
  const size_t first = reason.size();
  if (inference.by) {
    Atom fact = inference.fact;
    if (!need.is_literal() && need.side == fact.side) fact.bound = std::min(fact.bound, need.bound);
    inference.by->explain(*this, {fact, inference.data, inference.when}, reason);
    if (auditor) [[unlikely]] {
      for (const Atom& a : std::span(reason).subspan(first))
        if (!was_true(a, inference.when)) throw std::logic_error("a reason comes too late");
      auditor->check(std::span(reason).subspan(first), fact);
    }
  } else {
    reason.insert(reason.end(), stored_.begin() + ptrdiff_t(inference.data >> 32),
                  stored_.begin() + uint32_t(inference.data));
  }
  ticks_ += 2 + 2 * (reason.size() - first);
}

void Engine::audit(const Inferred& inference) {
  Atoms reason;
  explain(inference, kTrueLit, reason);
  if (!inference.by) auditor->check(reason, inference.fact);
}

// Appends the reason of a marked variable that was not decided.
void Engine::explain(Var var, Atoms& reason) {
  const Reason origin = origins_[var].reason;
  if (origin >= kInferred) return explain(inferences_[origin & kIndex], needs_[var], reason);
  if (cdcl::is_binary(origin)) return reason.push_back(negated(cdcl::other_of(origin)));
  for (Lit lit : arena_[origin].lits().subspan(1)) reason.push_back(negated(lit));
  ticks_ += arena_[origin].size / 2;
}

// To be called before the variable is marked for this cause.
inline void Engine::require(const Cause& cause) {
  Atom& need = needs_[var_of(cause.lit)];
  if (marks_[var_of(cause.lit)] == kUnseen || cause.need.is_literal())
    need = cause.need;
  else if (!need.is_literal())
    need.bound = std::max(need.bound, cause.need.bound);
}

bool Engine::is_covered(const Cause& cause) const {
  const Atom& need = needs_[var_of(cause.lit)];
  return need.is_literal() || (!cause.need.is_literal() && cause.need.bound <= need.bound);
}

bool Engine::is_in_nogood(Atom a) const {
  const Cause cause = cause_of(a);
  return cause.lit == kNoLit || (marks_[var_of(cause.lit)] == kSeen && is_covered(cause));
}

inline void Engine::bump(Var var) {
  if (std::exchange(bumped_[var], conflicts_) != conflicts_)
    order_.bump(var, roles_[var] == Role::kProxy ? integer_bump : 1);
}

inline void Engine::analyze_atom(Atom a) {
  const Cause cause = cause_of(a);
  if (cause.lit == kNoLit) return;
  require(cause);
  Core::analyze_literal(negated(cause.lit));
  const Lit named = a.is_literal() ? a.literal() : cause.lit;
  bump(var_of(named));
  if (integer_bump > 0) {
    const Side side = cause.need.is_literal() ? meanings_[named].side : cause.need.side;
    if (side != kNoSide) bump(proxies_[side >> 1]);
  }
}

std::optional<Engine::Analysis> Engine::analyze() {
  ++conflicts_;
  // A propagator may see a conflict late, when none of its atoms is of the present level.
  uint32_t top = 0;
  for (size_t i = 0; i < conflict_atoms_.size() && top < level() && !refuted_; ++i)
    if (const Lit lit = cause_of(conflict_atoms_[i]).lit; lit != kNoLit)
      top = std::max(top, level_of(lit));
  if (top == 0) return refute(), std::nullopt;
  backtrack(top);
  for (; scanned_ < trail_.size(); ++scanned_)
    positions_[var_of(trail_[scanned_])] = uint32_t(scanned_);

  open_analysis();
  for (const Atom& a : conflict_atoms_) analyze_atom(a);
  resolve_to_first_uip([&](Var var) {
    if (!cdcl::is_binary(origins_[var].reason)) bump_clause(arena_[origins_[var].reason]);
    reasons_.clear();
    explain(var, reasons_);
    for (const Atom& a : reasons_) analyze_atom(a);
  });
  glue_of(learnt_);
  minimize();
  const uint32_t glue = glue_of(learnt_) - 1;
  if (auditor) [[unlikely]] {
    reasons_.clear();
    for (Lit lit : learnt_) reasons_.push_back(needs_[var_of(lit)]);
    auditor->check(reasons_, kFalseLit);
  }
  name_learnt_bounds();
  ticks_ += 16 + 4 * marked_.size();
  clear_marks();
  order_.decay(activity_decay);
  decay_clauses();
  return Analysis{glue, backjump_level()};
}

// Keeps the strongest bound of each side, and gives it a literal.
void Engine::name_learnt_bounds() {
  reasons_.clear();
  for (Lit lit : learnt_) {
    const Atom need = needs_[var_of(lit)];
    const Atom a = reasons_.emplace_back(
        need.is_literal() ? meaning(need.literal())
                          : Atom(need.side, next_declared(need.side, need.bound)));
    if (!a.is_literal()) known_[a.side] = std::max(known_[a.side], a.bound);
  }
  learnt_.clear();
  for (const Atom& a : reasons_) {
    if (!a.is_literal()) {
      if (known_[a.side] != a.bound) continue;
      known_[a.side] = -fd::kInfinity;
    }
    learnt_.push_back(negated(lazy_literal(a)));
    bump(var_of(learnt_.back()));
  }
}

void Engine::backjump(Analysis analysis) {
  backtrack(analysis.backjump);
  assign(learnt_[0], attach_learnt(learnt_, analysis.glue));
}

std::vector<uint32_t> Engine::decisions_behind(Atom a) {
  std::vector<uint32_t> decisions;
  const auto analyze_atom = [&](Atom premise) {
    const Cause cause = cause_of(premise);
    if (cause.lit == kNoLit) return;
    require(cause);
    if (marks_[var_of(cause.lit)] == kUnseen) mark(var_of(cause.lit), kSeen);
  };
  analyze_atom(a);
  for (size_t at = trail_.size(), done = 0; done < marked_.size(); ++done) {
    while (marks_[var_of(trail_[--at])] == kUnseen) continue;
    if (origins_[var_of(trail_[at])].reason == kNoReason) {
      decisions.push_back(level_of(trail_[at]));
      continue;
    }
    reasons_.clear();
    explain(var_of(trail_[at]), reasons_);
    for (const Atom& premise : reasons_) analyze_atom(premise);
  }
  clear_marks();
  return decisions;
}

}  // namespace ariane::lcg
