// Subsumption and bounded variable elimination (Eén and Biere, 2005): a variable goes when the
// resolvents of its clauses are no more than the clauses. These are kept aside, to extend models
// and to come back if the user mentions the variable again. The proof never deletes them.
#include <utility>

#include "sat/solver.hpp"

namespace ariane::sat {

class Eliminator {
 public:
  Eliminator(Solver& solver, uint64_t effort, size_t slack)
      : solver_(solver),
        arena_(solver.arena_),
        effort_(int64_t(effort)),
        slack_(slack),
        occurrences_(solver.values_.size()),
        marked_(solver.values_.size()),
        touched_(solver.variables(), true) {}

  void run() {
    if (!gather()) return;
    for (bool progress = true; progress && !exhausted();) {
      progress = false;
      subsume_queued();
      for (const auto& [cost, var] : candidates()) {
        if (exhausted()) return;
        progress |= try_to_eliminate(var);
      }
    }
  }

 private:
  static constexpr size_t kLongestResolvent = 40, kMostPairs = 4000, kLongestScan = 1000;

  bool exhausted() const { return effort_ < 0 || solver_.refuted_ || solver_.stop_->requested(); }
  void spend(size_t work) { effort_ -= int64_t(work), solver_.stop_->tick(int64_t(work)); }

  // Moves the binary clauses into the arena, and lists every original clause by its literals.
  bool gather() {
    const Ref end = arena_.end();
    for (Lit lit = 0; lit < occurrences_.size(); ++lit) {
      for (Lit implied : solver_.implications_[lit])
        if (const Lit pair[] = {negated(lit), implied}; pair[0] < pair[1]) arena_.add(pair);
      if (solver_.stop_->tick(1 + int64_t(solver_.implications_[lit].size()))) {
        arena_.words.resize(end);
        return false;
      }
    }
    for (Lit lit = 0; lit < occurrences_.size(); ++lit) solver_.implications_[lit].clear();
    for (Ref ref = 0; ref < arena_.end(); ref = arena_.after(ref)) {
      if (!arena_[ref].learnt) connect(ref);
      if (solver_.stop_->tick(32)) return false;
    }
    return true;
  }

  void connect(Ref ref) {
    Clause& clause = arena_[ref];
    clause.signature = 0;
    for (Lit lit : clause) {
      occurrences_.push(lit, ref);
      clause.signature |= 1u << var_of(lit) % 32;
    }
    queue_.push_back(ref);
  }

  void add(Lits lits) {
    if (lits.empty()) return solver_.refute();
    solver_.prove(lits);
    if (lits.size() == 1) return solver_.add_unit(lits[0]);
    connect(arena_.add(lits));
  }

  void retire(Clause& clause) {
    clause.garbage = true;
    for (Lit lit : clause) touched_[var_of(lit)] = true;
  }

  void set_marks(Lits lits, bool marked) {
    for (Lit lit : lits) marked_[lit] = marked;
  }

  Lists<Ref>::List& live(Lit lit) {
    spend(occurrences_[lit].size());
    occurrences_[lit].erase_if([&](Ref ref) { return arena_[ref].garbage; });
    return occurrences_[lit];
  }

  // Each pass takes at most half of the effort left, so that elimination gets its turn.
  void subsume_queued() {
    const int64_t reserve = effort_ / 2;
    for (size_t i = 0; i < queue_.size() && effort_ > reserve && !exhausted(); ++i)
      if (!arena_[queue_[i]].garbage) subsume_with(queue_[i]);
    queue_.clear();
  }

  // Removes the clauses that contain this one, and shortens those that do but for one sign.
  void subsume_with(Ref ref) {
    const auto frequency = [&](Lit lit) {
      return occurrences_[lit].size() + occurrences_[negated(lit)].size();
    };
    subsumer_.assign(arena_[ref].begin(), arena_[ref].end());
    spend(subsumer_.size());
    const Lit rarest = *std::min_element(subsumer_.begin(), subsumer_.end(),
                                         [&](Lit a, Lit b) { return frequency(a) < frequency(b); });
    if (frequency(rarest) > kLongestScan) return;
    spend(frequency(rarest));
    const uint32_t signature = arena_[ref].signature;
    set_marks(subsumer_, true);
    for (Lit side : {rarest, negated(rarest)}) {
      for (size_t i = 0, size = occurrences_[side].size(); i < size; ++i) {
        const Ref other = occurrences_[side][i];
        Clause& clause = arena_[other];
        if (signature & ~clause.signature || clause.garbage || other == ref) continue;
        spend(clause.size);
        size_t shared = 0;
        Lit opposed = kNoLit;
        for (Lit lit : clause) {
          shared += marked_[lit];
          if (marked_[negated(lit)]) opposed = lit;
        }
        if (shared + (opposed != kNoLit) < subsumer_.size()) continue;
        if (opposed != kNoLit) {
          resolvent_.assign(clause.begin(), clause.end());
          std::erase(resolvent_, opposed);
          add(resolvent_);
        }
        solver_.discard(arena_[other]);
        retire(arena_[other]);
      }
    }
    set_marks(subsumer_, false);
  }

  std::vector<std::pair<uint64_t, Var>> candidates() {
    std::vector<std::pair<uint64_t, Var>> found;
    for (Var var = 0; var < touched_.size() && !exhausted(); ++var) {
      if (!touched_[var] || solver_.frozen_[var] || solver_.eliminated_[var]) continue;
      touched_[var] = false;
      const Lit lit = literal_of(var, true);
      found.emplace_back(uint64_t{live(lit).size()} * live(negated(lit)).size(), var);
    }
    if (!exhausted()) std::sort(found.begin(), found.end());
    return found;
  }

  bool try_to_eliminate(Var var) {
    const Lit pivot = literal_of(var, true);
    if (solver_.value(pivot) != kUnset) return false;
    const auto &positive = live(pivot), &negative = live(negated(pivot));
    if (uint64_t{positive.size()} * negative.size() > kMostPairs) return false;
    const bool defined = find_gate(pivot) || find_gate(negated(pivot));
    const bool few = resolve_all(pivot, defined, positive.size() + negative.size() + slack_);
    for (Lit side : {pivot, negated(pivot)}) {
      for (Ref ref : occurrences_[side]) {
        arena_[ref].gate = false;
        if (few) set_aside(arena_[ref], side);
      }
    }
    if (!few) return false;
    solver_.eliminated_[var] = true;
    ++solver_.counters.eliminated;
    for (auto start = resolvents_.begin(); start != resolvents_.end();) {
      const auto end = std::find(start, resolvents_.end(), kNoLit);
      add({start, end});
      start = end + 1;
    }
    return true;
  }

  // Flags clauses that define `output` as a conjunction. Only they need resolving with the rest.
  bool find_gate(Lit output) {
    const auto input_of = [&](Clause& binary) { return binary[0] ^ binary[1] ^ negated(output); };
    const auto mark_inputs = [&](bool marked) {
      for (Ref ref : occurrences_[negated(output)])
        if (arena_[ref].size == 2) marked_[input_of(arena_[ref])] = marked;
    };
    mark_inputs(true);
    const auto& clauses = occurrences_[output];
    const auto base = std::find_if(clauses.begin(), clauses.end(), [&](Ref ref) {
      return std::all_of(arena_[ref].begin(), arena_[ref].end(),
                         [&](Lit lit) { return lit == output || marked_[negated(lit)]; });
    });
    mark_inputs(false);
    if (base == clauses.end()) return false;
    arena_[*base].gate = true;
    set_marks(arena_[*base].lits(), true);
    for (Ref ref : occurrences_[negated(output)])
      arena_[ref].gate = arena_[ref].size == 2 && marked_[negated(input_of(arena_[ref]))];
    set_marks(arena_[*base].lits(), false);
    return true;
  }

  // Fills `resolvents_`, each ended by kNoLit. Fails if they are too many or too long.
  bool resolve_all(Lit pivot, bool defined, size_t most) {
    resolvents_.clear();
    bool few = true;
    for (Ref first : occurrences_[pivot]) {
      set_marks(arena_[first].lits(), true);
      for (Ref second : occurrences_[negated(pivot)]) {
        if (defined && arena_[first].gate == arena_[second].gate) continue;
        if (!resolve(arena_[first], arena_[second], pivot)) continue;
        if (!(few = most-- > 0 && resolvent_.size() <= kLongestResolvent)) break;
        resolvents_.insert(resolvents_.end(), resolvent_.begin(), resolvent_.end());
        resolvents_.push_back(kNoLit);
      }
      set_marks(arena_[first].lits(), false);
      if (!few) break;
    }
    return few;
  }

  // The first clause is marked. Returns false if the resolvent always holds.
  bool resolve(Clause& first, Clause& second, Lit pivot) {
    spend(1 + (first.size + second.size) / 4);
    resolvent_.clear();
    for (Lit lit : second) {
      if (lit == negated(pivot) || marked_[lit]) continue;
      if (marked_[negated(lit)] || solver_.value(lit) == kTrue) return false;
      if (solver_.value(lit) == kUnset) resolvent_.push_back(lit);
    }
    for (Lit lit : first) {
      if (solver_.value(lit) == kTrue) return false;
      if (lit != pivot && solver_.value(lit) == kUnset) resolvent_.push_back(lit);
    }
    return true;
  }

  void set_aside(Clause& clause, Lit pivot) {
    std::vector<Lit>& removed = solver_.removed_;
    removed.push_back(pivot);
    for (Lit lit : clause)
      if (lit != pivot) removed.push_back(lit);
    removed.push_back(clause.size);
    retire(clause);
  }

  Solver& solver_;
  Arena& arena_;
  int64_t effort_;
  size_t slack_;
  Lists<Ref> occurrences_;
  std::vector<uint8_t> marked_, touched_;
  std::vector<Ref> queue_;
  std::vector<Lit> subsumer_, resolvent_, resolvents_;
};

void Solver::eliminate() {
  backtrack(0);
  sweep();
  const uint64_t effort = uint64_t(double(ticks_ - eliminate_ticks_) * kEliminateEffort);
  const size_t slack = size_t(std::min<uint64_t>(2 * eliminations_, 8));
  if (!stop_->poll()) Eliminator(*this, effort + 4'000'000, slack).run();
  sweep();
  eliminate_ticks_ = ticks_;
  ++eliminations_;
  next_eliminate_ = 2 * counters.conflicts + uint64_t(kEliminateInterval) * eliminations_;
}

void Solver::restore_eliminated() {
  backtrack(0);
  for (Var var = 0; var < variables(); ++var) order_.insert(var);
  eliminated_.assign(variables(), false);
  std::vector<Lit> lits;
  while (!removed_.empty()) {
    lits.assign(removed_.end() - 1 - removed_.back(), removed_.end() - 1);
    removed_.resize(removed_.size() - 1 - lits.size());
    add_original(lits);
  }
}

// Last eliminated first, a variable takes the value that one of its clauses needs.
std::vector<Value> Solver::model() const {
  std::vector<Value> model = values_;
  const auto make_true = [&](Lit lit) { model[lit] = kTrue, model[negated(lit)] = kFalse; };
  for (Var var = 0; var < variables(); ++var)
    if (model[literal_of(var, true)] == kUnset) make_true(literal_of(var, false));
  for (size_t end = removed_.size(); end > 0; end -= removed_[end - 1] + 1) {
    const Lits lits = Lits(removed_).first(end - 1).last(removed_[end - 1]);
    if (std::none_of(lits.begin(), lits.end(), [&](Lit lit) { return model[lit] == kTrue; }))
      make_true(lits[0]);
  }
  return model;
}

}  // namespace ariane::sat
