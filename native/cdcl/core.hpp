// What the SAT solver and the learning engine share of conflict-driven clause learning: clauses
// and their watches, the trail, resolution, the order of variables, and forgetting.
#pragma once

#include "cdcl/clause.hpp"
#include "cdcl/lists.hpp"
#include "cdcl/order.hpp"

namespace ariane::cdcl {

// Which learnt clauses stay. Intervals count conflicts.
constexpr double kCoreGlue = 2;
constexpr double kUsefulGlue = 5;
constexpr double kReduceInterval = 500;
constexpr double kReduceGrowth = 4;
constexpr double kReduceShare = 0.5;
constexpr double kClauseDecay = 0.9997;

class Core {
 public:
  Value value(Lit lit) const { return values_[lit]; }
  uint32_t level() const { return uint32_t(level_starts_.size()); }
  Var variables() const { return Var(origins_.size()); }
  uint64_t propagations() const { return propagations_; }
  // Work done, counted in a way that repeats on every machine.
  uint64_t ticks() const { return ticks_; }

 protected:
  struct Origin {
    uint32_t level;
    Reason reason;
  };
  enum Mark : uint8_t { kUnseen, kSeen, kRedundant, kNeeded };

  uint32_t level_of(Lit lit) const { return origins_[var_of(lit)].level; }

  void assign(Lit lit, Reason reason) {
    values_[lit] = kTrue, values_[negated(lit)] = kFalse;
    origins_[var_of(lit)] = {level(), reason};
    trail_.push_back(lit);
  }
  void open_level() { level_starts_.push_back(uint32_t(trail_.size())); }

  // clauses.cpp
  Var add_variable();  // the caller gives it a place in the order
  void add_binary(Lit a, Lit b);
  Ref add_unwatched(Lits lits);
  Reason attach_learnt(Lits lits, uint32_t glue);
  void watch(Ref ref);

  // propagate.cpp
  bool propagate();
  void backtrack(uint32_t target, bool save_phases = true);
  Lits conflict();

  // Analysis (Marques-Silva and Sakallah, 1996): open it, `analyze_literal` each false literal of
  // the conflict, then resolve. The caller supplies the reasons, so they may be worked out lazily.
  void open_analysis() { learnt_.assign(1, kNoLit), open_ = 0; }
  // Whether the literal is new to this analysis.
  bool analyze_literal(Lit lit) {
    const Var var = var_of(lit);
    if (marks_[var] != kUnseen || origins_[var].level == 0) return false;
    mark(var, kSeen);
    if (origins_[var].level == level())
      ++open_;
    else
      learnt_.push_back(lit);
    return true;
  }
  // Leaves the clause in `learnt_`, its one literal of this level first, and its variables marked.
  template <class AnalyzeReason>
  void resolve_to_first_uip(AnalyzeReason analyze_reason_of) {
    for (size_t at = trail_.size();;) {
      while (marks_[var_of(trail_[--at])] == kUnseen) continue;
      if (--open_ == 0) {
        learnt_[0] = negated(trail_[at]);
        return;
      }
      analyze_reason_of(var_of(trail_[at]));
    }
  }

  // analyze.cpp
  uint32_t glue_of(Lits lits);
  uint32_t backjump_level();
  void bump_clause(Clause& clause);
  void decay_clauses() { clause_increment_ *= float(1 / kClauseDecay); }
  void mark(Var var, Mark mark) { marks_[var] = mark, marked_.push_back(var); }
  void clear_marks();

  // reduce.cpp
  std::vector<Ref> least_useful_clauses();
  static uint64_t reduction_interval(uint64_t conflicts);
  void collect_garbage();

  // The formula. Binary clauses exist only as implications.
  Arena arena_;
  Ref first_learnt_ = 0;  // no clause before this is learnt, and reductions leave them in place
  Ref watched_end_ = 0;
  Lists<Watch> watches_;     // by the literal that falsifies a watch
  Lists<Lit> implications_;  // by the literal that implies
  size_t binaries_ = 0;

  // The assignment.
  std::vector<Value> values_;
  std::vector<Origin> origins_;
  std::vector<Lit> trail_;
  std::vector<uint32_t> level_starts_;
  size_t propagated_ = 0;
  Reason conflict_ = kNoReason;
  Lit binary_conflict_[2] = {};

  // Conflict analysis.
  std::vector<Lit> learnt_;
  std::vector<Mark> marks_;
  std::vector<Var> marked_;
  std::vector<uint64_t> level_stamps_;
  uint64_t stamp_ = 0;

  Order order_;
  std::vector<Value> saved_;  // each variable's last value
  float clause_increment_ = 1;
  uint64_t ticks_ = 0, propagations_ = 0;

 private:
  bool propagate_binaries(Lit lit);
  bool propagate_watches(Lit lit);

  uint32_t open_ = 0;  // literals of this level that are yet to be resolved
};

}  // namespace ariane::cdcl
