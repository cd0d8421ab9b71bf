// Adding and removing clauses, and the DRAT lines that justify it.
#include "sat/solver.hpp"

namespace ariane::sat {

namespace {
constexpr size_t kProofBuffer = 1 << 16, kBatch = 32;
}

Lit Solver::import(int32_t literal) {
  if (const Lit lit = names_.find(literal); lit != kNoLit) return lit;
  add_variable();
  frozen_.push_back(false), eliminated_.push_back(false);
  if (shuffled_ && random_.below(2)) saved_.back() = kTrue;
  target_.push_back(kUnset), best_.push_back(kUnset);
  order_.add_variable(shuffled_ ? double(random_.below(1 << 20)) * 1e-9 : 0);
  return names_.add(literal);
}

Lit Solver::freeze(int32_t literal) {
  const Lit lit = import(literal);
  frozen_[var_of(lit)] = true;
  if (eliminated_[var_of(lit)]) restore_eliminated();
  return lit;
}

size_t Solver::load(const Cnf& cnf, size_t offset) {
  const size_t end = cnf.literals.size();
  if (offset == end) return end;
  backtrack(0);
  names_.expect(end - offset);
  std::vector<Lit> lits;
  const auto add = [&](std::span<const int32_t> clause) {
    lits.clear();
    for (int32_t literal : clause) {
      lits.push_back(import(literal));
      if (!removed_.empty() && eliminated_[var_of(lits.back())]) freeze(literal);
    }
    add_original(lits);
  };
  if (offset == 0) {
    arena_.words.reserve(end + (Clause::kHeaderWords - 1) * cnf.clauses);
    const size_t expected = 2 * std::min(size_t(cnf.highest), end);
    watches_.reserve(expected), implications_.reserve(expected);
  }
  // Units go first: in the encoding of a puzzle they make most other clauses needless.
  for (size_t at = offset; at < end;) {
    const auto clause = cnf.clause_at(at);
    if (clause.size() == 1) add(clause);
    if (stop_->tick(clause.size() == 1 ? 8 : 1)) return offset;
    at += clause.size() + 1;
  }
  while (offset < end) {
    const auto clause = cnf.clause_at(offset);
    if (stop_->tick(4 * int64_t(clause.size()))) break;
    for (size_t at = offset + kBatch; at < std::min(end, offset + kBatch + clause.size() + 1); ++at)
      names_.prepare(cnf.literals[at]);
    add(clause);
    offset += clause.size() + 1;
  }
  return offset;
}

// At the root. Repeated and false literals are dropped, and so is a clause that always holds.
void Solver::add_original(std::vector<Lit>& lits) {
  if (refuted_) return;
  bool shortened = false;
  if (!trail_.empty()) {  // in a large formula, each value is a miss of the cache
    for (Lit lit : lits)
      if (value(lit) == kTrue) return;
    shortened = std::erase_if(lits, [&](Lit lit) { return value(lit) == kFalse; });
  }
  std::sort(lits.begin(), lits.end());
  lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
  for (size_t i = 1; i < lits.size(); ++i)
    if (lits[i] == negated(lits[i - 1])) return;
  if (lits.empty()) return refute();
  if (shortened) prove(lits);
  if (lits.size() == 1) return assign(lits[0], kNoReason);
  if (lits.size() == 2) return add_binary(lits[0], lits[1]);
  add_unwatched(lits);
}

void Solver::add_unit(Lit lit) {
  if (value(lit) == kFalse) refute();
  if (value(lit) == kUnset) assign(lit, kNoReason);
}

Reason Solver::add_learnt(Lits lits, uint32_t glue) {
  prove(lits);
  return attach_learnt(lits, glue);
}

void Solver::reduce() {
  for (Ref ref : least_useful_clauses()) discard(arena_[ref]);
  collect_garbage();
  next_reduce_ = counters.conflicts + reduction_interval(counters.conflicts);
}

// Lists that double as they fill would take nearly twice the room of a formula's watches.
bool Solver::fit_watches() {
  std::vector<uint8_t> counts(watches_.size());
  for (Ref ref = 0; ref < arena_.end(); ref = arena_.after(ref)) {
    if (stop_->tick()) return false;
    for (Lit lit : arena_[ref].lits().first(2))
      counts[negated(lit)] += counts[negated(lit)] < UINT8_MAX;
  }
  for (Lit lit = 0; lit < counts.size(); ++lit) watches_.fit(lit, counts[lit]);
  return true;
}

// Slow on millions of clauses, so it can be stopped, and then goes on at the next call.
bool Solver::watch_new_clauses() {
  if (watched_end_ == 0 && !fit_watches()) return false;
  while (watched_end_ < arena_.end()) {
    if (stop_->tick(4 * kBatch)) return false;
    // The lists are all over memory, so a batch of them is asked for ahead of time.
    Ref batch[kBatch];
    size_t size = 0;
    for (; size < kBatch && watched_end_ < arena_.end();
         watched_end_ = arena_.after(watched_end_)) {
      batch[size++] = watched_end_;
      for (Lit lit : arena_[watched_end_].lits().first(2)) prefetch(&watches_[negated(lit)]);
    }
    for (Ref ref : std::span(batch, size))
      for (Lit lit : arena_[ref].lits().first(2)) prefetch(watches_[negated(lit)].end());
    for (Ref ref : std::span(batch, size)) watch(ref);
  }
  return true;
}

void Solver::discard(Clause& clause) {
  prove(clause.lits(), true);
  clause.garbage = true;
}

// At the root: the proof states each unit itself, so that the clause which implied it may go.
void Solver::settle_units() {
  for (; settled_units_ < trail_.size(); ++settled_units_) {
    prove({&trail_[settled_units_], 1});
    origins_[var_of(trail_[settled_units_])].reason = kNoReason;
  }
}

// At the root: rewrites the formula without what is decided, and leaves it all unwatched.
void Solver::sweep() {
  settle_units();
  swept_units_ = trail_.size();
  binaries_ = 0;
  for (Lit lit = 0; lit < values_.size(); ++lit) {
    watches_[lit].clear();
    if (value(lit) == kFalse) implications_[lit].clear();
    implications_[lit].erase_if([&](Lit other) { return value(other) == kTrue; });
    binaries_ += implications_[lit].size();
  }
  binaries_ /= 2;

  Ref kept = 0;
  first_learnt_ = watched_end_ = 0;
  std::vector<Lit> lits;
  for (Ref ref = 0, next; ref < arena_.end() && !refuted_; ref = next) {
    next = arena_.after(ref);
    Clause& clause = arena_[ref];
    if (clause.garbage) continue;
    lits.clear();
    bool needless = false;
    for (Lit lit : clause) {
      needless |= value(lit) == kTrue || (clause.learnt && eliminated_[var_of(lit)]);
      if (value(lit) == kUnset) lits.push_back(lit);
    }
    if (!needless && lits.empty()) return refute();
    if (!needless && lits.size() < clause.size) prove(lits);
    if (needless || lits.size() < clause.size) prove(clause.lits(), true);
    if (needless) continue;
    if (lits.size() == 1) add_unit(lits[0]);
    if (lits.size() == 2) add_binary(lits[0], lits[1]);
    if (lits.size() <= 2) continue;
    Clause header = clause;
    header.size = uint32_t(lits.size()), header.resume = 2;
    std::copy(lits.begin(), lits.end(), (arena_[kept] = header).begin());
    if (!header.learnt && first_learnt_ == kept) first_learnt_ = arena_.after(kept);
    kept = arena_.after(kept);
  }
  arena_.words.resize(kept);
  sweep_ticks_ = ticks_;
}

void Solver::refute() {
  if (!refuted_) prove({});
  refuted_ = true;
}

void Solver::write_proof(Lits lits, bool deletion) {
  if (refuted_) return;
  if (deletion) proof_ += "d ";
  for (Lit lit : lits) print_literal(proof_, names_(lit));
  print_literal(proof_, 0);
  if (proof_.size() > kProofBuffer) flush_proof();
}

void Solver::flush_proof() {
  if (proving_) observer_->proof(proof_);
  proof_.clear();
}

}  // namespace ariane::sat
