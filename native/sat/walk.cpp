// Local search for good phases (probSAT: Balint and Schöning, 2012). In a false clause, flip a
// variable, the likelier the fewer clauses that breaks. The best assignment met is saved.
#include "sat/solver.hpp"

namespace ariane::sat {

class Walker {
 public:
  explicit Walker(Solver& solver)
      : solver_(solver), phases_(solver.saved_), breaks_(solver.variables()) {}

  void run(uint64_t effort) {
    if (!copy_formula() || !index_formula()) return;
    choose_weights();
    size_t fewest = unsatisfied_.size();
    std::vector<Var> since_best;
    for (uint64_t spent = 0; !unsatisfied_.empty() && spent < effort;) {
      const Lit lit = pick(clause(unsatisfied_[solver_.random_.below(unsatisfied_.size())]));
      const size_t work = 4 + flip(lit) / 2;
      spent += work;
      since_best.push_back(var_of(lit));
      if (unsatisfied_.size() < fewest) {
        fewest = unsatisfied_.size();
        for (Var var : since_best) solver_.saved_[var] = phases_[var];
        since_best.clear();
      }
      if (solver_.stop_->tick(int64_t(work))) return;
    }
  }

 private:
  static constexpr uint32_t kMostBreaks = 31;

  struct State {
    uint32_t true_literals = 0;
    Var true_variables = 0;  // exclusive-or, which names the variable when there is only one
    uint32_t position = 0;   // in `unsatisfied_`
  };

  Lits clause(uint32_t i) const { return {&lits_[starts_[i]], starts_[i + 1] - starts_[i]}; }
  std::span<const uint32_t> clauses_of(Lit lit) const {
    return {occurrences_.data() + firsts_[lit], firsts_[lit + 1] - firsts_[lit]};
  }

  bool copy_formula() {
    std::vector<Value> fixed = solver_.values_;
    for (Lit lit : solver_.assumptions_) {
      fixed[lit] = kTrue, fixed[negated(lit)] = kFalse;
      solver_.saved_[var_of(lit)] = is_positive(lit) ? kTrue : kFalse;
    }
    const auto copy = [&](Lits lits) {
      for (Lit lit : lits)
        if (fixed[lit] == kTrue) return;
      for (Lit lit : lits)
        if (fixed[lit] == kUnset) lits_.push_back(lit);
      if (lits_.size() > starts_.back()) starts_.push_back(uint32_t(lits_.size()));
    };
    Arena& arena = solver_.arena_;
    for (Ref ref = 0; ref < arena.end() && !solver_.stop_->tick(4); ref = arena.after(ref))
      if (!arena[ref].learnt) copy(arena[ref].lits());
    for (Lit lit = 0; lit < fixed.size(); ++lit) {
      for (Lit implied : solver_.implications_[lit])
        if (const Lit pair[] = {negated(lit), implied}; pair[0] < pair[1]) copy(pair);
      if (solver_.stop_->tick(1 + int64_t(solver_.implications_[lit].size()))) return false;
    }
    return !lits_.empty();
  }

  bool index_formula() {
    firsts_.resize(solver_.values_.size() + 1);
    for (Lit lit : lits_) ++firsts_[lit];
    for (size_t lit = 1; lit < firsts_.size(); ++lit) firsts_[lit] += firsts_[lit - 1];
    occurrences_.resize(lits_.size());
    states_.resize(starts_.size() - 1);
    for (uint32_t i = 0; i < states_.size(); ++i) {
      State& state = states_[i];
      for (Lit lit : clause(i)) {
        occurrences_[--firsts_[lit]] = i;
        if (is_positive(lit) == (phases_[var_of(lit)] == kTrue))
          ++state.true_literals, state.true_variables ^= var_of(lit);
      }
      if (state.true_literals == 0) add_unsatisfied(i);
      if (state.true_literals == 1) ++breaks_[state.true_variables];
      if (solver_.stop_->tick(16)) return false;
    }
    return true;
  }

  // Longer clauses call for a greedier walk.
  void choose_weights() {
    constexpr double kBaseBySize[] = {2, 2, 2, 2.5, 2.85, 3.7, 5.1, 7.4};
    const size_t size = (lits_.size() + states_.size() / 2) / states_.size();
    weights_[0] = 1;
    for (uint32_t i = 1; i <= kMostBreaks; ++i)
      weights_[i] = weights_[i - 1] / kBaseBySize[std::min<size_t>(size, 7)];
  }

  Lit pick(Lits lits) {
    const auto weight = [&](Lit lit) {
      return weights_[std::min(breaks_[var_of(lit)], kMostBreaks)];
    };
    double total = 0;
    for (Lit lit : lits) total += weight(lit);
    total *= double(solver_.random_.next() >> 11) * 0x1p-53;
    for (Lit lit : lits)
      if ((total -= weight(lit)) < 0) return lit;
    return lits.back();
  }

  // Makes `lit` true, and returns the number of clauses visited.
  size_t flip(Lit lit) {
    const Var var = var_of(lit);
    phases_[var] = is_positive(lit) ? kTrue : kFalse;
    for (uint32_t i : clauses_of(lit)) {
      State& state = states_[i];
      if (state.true_literals == 0) remove_unsatisfied(i), ++breaks_[var];
      if (state.true_literals == 1) --breaks_[state.true_variables];
      ++state.true_literals, state.true_variables ^= var;
    }
    for (uint32_t i : clauses_of(negated(lit))) {
      State& state = states_[i];
      --state.true_literals, state.true_variables ^= var;
      if (state.true_literals == 0) add_unsatisfied(i), --breaks_[var];
      if (state.true_literals == 1) ++breaks_[state.true_variables];
    }
    return clauses_of(lit).size() + clauses_of(negated(lit)).size();
  }

  void add_unsatisfied(uint32_t i) {
    states_[i].position = uint32_t(unsatisfied_.size());
    unsatisfied_.push_back(i);
  }

  void remove_unsatisfied(uint32_t i) {
    states_[unsatisfied_.back()].position = states_[i].position;
    unsatisfied_[states_[i].position] = unsatisfied_.back();
    unsatisfied_.pop_back();
  }

  Solver& solver_;
  std::vector<Value> phases_;
  std::vector<uint32_t> breaks_;
  std::vector<Lit> lits_;
  std::vector<uint32_t> starts_{0}, firsts_, occurrences_, unsatisfied_;
  std::vector<State> states_;
  double weights_[kMostBreaks + 1] = {};
};

void Solver::walk() {
  Walker(*this).run(uint64_t(double(ticks_ - walk_ticks_) * kWalkEffort));
  walk_ticks_ = ticks_;
}

}  // namespace ariane::sat
