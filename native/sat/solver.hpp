// The SAT solver: the CDCL core, with inprocessing and proofs. Each technique has a file of its
// own; this is their state.
#pragma once

#include <algorithm>

#include "cdcl/core.hpp"
#include "cdcl/restarts.hpp"
#include "common/random.hpp"
#include "common/stop.hpp"
#include "sat/cnf.hpp"
#include "sat/names.hpp"
#include "sat/observer.hpp"
#include "sat/tuning.hpp"

namespace ariane::sat {

enum class Verdict { kStopped, kSatisfiable, kUnsatisfiable };

struct Counters {
  uint64_t nodes = 0, decisions = 0, conflicts = 0, restarts = 0, eliminated = 0;
};

class Solver : public Core {
 public:
  explicit Solver(uint64_t seed = 0) : random_(seed), shuffled_(seed != 0) {}

  // Sets the stop hook and the observer for the calls that follow. Both must outlive those calls.
  void attach(Stop& stop, Observer* observer);

  // Adds the clauses from `offset` on. Returns the offset reached: the end, unless stopped.
  size_t load(const Cnf& cnf, size_t offset);
  // The solver's literal for the user's. Its variable is safe from elimination from now on.
  Lit freeze(int32_t literal);

  // The assumptions must be frozen. A prefix shared with the last call is not propagated again.
  Verdict solve(Lits assumptions);
  // After kSatisfiable: a value for every literal.
  std::vector<Value> model() const;
  // After kUnsatisfiable: assumptions that cannot hold together.
  const std::vector<Lit>& failed() const { return failed_; }
  void flush_proof();

  const Names& names() const { return names_; }
  Counters counters;

 private:
  friend class Counter;
  friend class Eliminator;
  friend class Enumerator;
  friend class Gauss;
  friend class Walker;

  void backtrack(uint32_t target, bool save_phases = true) {
    Core::backtrack(target, save_phases);
    reported_ = std::min(reported_, trail_.size());
  }

  // Calls `visit` on the false literals of the clause that implied `var`.
  template <class Visit>
  void for_each_reason_literal(Var var, Visit visit) {
    const Reason reason = origins_[var].reason;
    if (is_binary(reason)) return visit(other_of(reason));
    for (Lit lit : arena_[reason].lits().subspan(1)) visit(lit);
  }

  // clauses.cpp
  Lit import(int32_t literal);
  void add_original(std::vector<Lit>& lits);
  void add_unit(Lit lit);
  Reason add_learnt(Lits lits, uint32_t glue);
  void reduce();
  bool fit_watches();
  bool watch_new_clauses();
  void discard(Clause& clause);
  void settle_units();
  void sweep();
  void prove(Lits lits, bool deletion = false) {
    if (proving_) write_proof(lits, deletion);
  }
  void write_proof(Lits lits, bool deletion);
  void refute();

  // analyze.cpp
  void learn();
  void minimize();
  bool is_redundant(Var var);
  void trace_decisions(Lits falsified, std::vector<Lit>& decisions);

  // search.cpp
  Verdict search();
  Lit pick_branch();
  bool must_stop();
  void enter_node(Lit lit, bool forced);
  void report_node();
  void maintain();

  // restart.cpp
  bool restart_due() const;
  void restart();
  bool switch_due() const;
  void switch_mode();
  void remember_phases();
  void rephase();

  // vivify.cpp, eliminate.cpp, gauss.cpp, walk.cpp
  void vivify();
  void vivify(Ref ref, const std::vector<uint32_t>& occurrences);
  void eliminate();
  void restore_eliminated();
  void solve_parities();
  void walk();

  Stop* stop_ = nullptr;
  Observer* observer_ = nullptr;
  bool proving_ = false;
  std::string proof_;
  int32_t last_name_ = 0;  // of the variables that only the proof has
  uint64_t last_node_ = 0;
  Random random_;
  bool shuffled_;

  // The formula.
  Names names_;
  bool refuted_ = false;
  std::vector<bool> frozen_, eliminated_;
  std::vector<Lit> removed_;  // clauses of eliminated variables: pivot, others, size

  std::vector<Lit> assumptions_, failed_;
  std::vector<std::pair<Var, uint32_t>> minimizing_;

  // Heuristics.
  std::vector<Value> target_, best_;
  size_t target_size_ = 0, best_size_ = 0;
  Restarts restarts_;
  bool stable_ = false;

  // Schedules.
  uint64_t charged_ticks_ = 0;
  uint64_t switches_ = 0, mode_unit_ = 0, mode_end_ = 0;
  uint64_t next_reduce_ = uint64_t(kReduceInterval);
  uint64_t rephases_ = 0, next_rephase_ = uint64_t(kRephaseInterval), walk_ticks_ = 0;
  uint64_t vivifications_ = 0, next_vivify_ = uint64_t(kVivifyInterval), vivify_ticks_ = 0;
  uint64_t eliminations_ = 0, next_eliminate_ = uint64_t(kEliminateInterval), eliminate_ticks_ = 0;
  uint64_t next_gauss_ = uint64_t(kFirstGauss), gauss_ticks_ = 0;
  uint64_t sweep_ticks_ = 0;
  size_t settled_units_ = 0, swept_units_ = 0;

  // The node that waits for its propagation before it is reported.
  bool node_open_ = false, node_forced_ = false;
  Lit node_lit_ = kNoLit;
  size_t reported_ = 0;
};

}  // namespace ariane::sat
