// A linear relaxation inside the learning engine. It runs last at each fixpoint: it bounds the
// objective, fails nodes, tightens bounds by reduced costs and, if asked to, leads the search.
#pragma once

#include "lcg/brancher.hpp"
#include "lcg/relaxation/branching.hpp"
#include "lcg/relaxation/certificate.hpp"
#include "lcg/relaxation/cutting.hpp"
#include "lcg/relaxation/objective_probing.hpp"

namespace ariane::lcg::relaxation {

class Relaxation final : public Advisor {
 public:
  // At the root, once the model is loaded. There is none if the model has nothing linear.
  static std::unique_ptr<Relaxation> of(Loader& loader, const flat::Constraints* extra, int level,
                                        bool optimises, uint64_t seed);
  Relaxation(Engine& engine, Program program, Separators separators, int level, uint64_t seed);

  Review review(Engine& e, bool leads) override;
  std::optional<Atom> decide(Engine& e) override;
  void found(Engine&) override { branching_.remember_solution(); }

  // By handle, the last solution at the root or anywhere; NaN where it has no value. It is empty
  // until an LP has been solved.
  std::vector<double> values(const Loader& loader, bool of_root);
  std::map<std::string, uint64_t> statistics();

 private:
  enum class State : uint8_t { kUnsolved, kOptimal, kAbandoned };

  Review at_root(bool leads);
  Review below_root(bool leads);
  bool solve();
  bool can_afford_cuts();
  bool infer(bool always);
  bool can_fix_a_column(double gap);
  bool refine(bool leads);
  double cost_limit() const;
  bool ends_a_turn();
  void choose_rule();
  void reward(double runs);

  Engine& e_;
  const int level_;
  Program program_;
  Lp lp_;
  Certificates certificates_;
  Cutting cutting_;
  Branching branching_;
  ObjectiveProbing probing_;

  State state_ = State::kUnsolved;
  double bound_ = 0, inferred_limit_ = HUGE_VAL;
  bool is_advisable_ = false;  // the solution is of the present node
  uint64_t unfinished_iterations_ = 0;
  Multipliers multipliers_;
  std::vector<double> root_point_;

  // While the relaxation only helps the search, it runs when it has credit, in ticks.
  double credit_, run_ticks_ = 0;
  uint64_t seen_ticks_ = 0;

  uint64_t next_pool_scan_ = 0, next_cuts_ = 0;  // by `ticks_`
  std::optional<uint64_t> round_began_;
  double bound_before_round_ = 0;
  uint64_t poor_round_ticks_ = 0;
  uint32_t refinements_ = 0;

  bool led_ = false, has_dived_ = false;
  bool is_probing_ = false;  // level 1 holds a trial limit on the objective
  Branching::Rule rule_ = Branching::Rule::kReliable;
  uint64_t dives_ = 0, dive_ticks_ = 0, proof_ticks_ = 0, rule_ticks_ = 0,
           rule_since_conflicts_ = 0;

  uint64_t ticks_ = 0, solves_ = 0, conflicts_ = 0;
};

}  // namespace ariane::lcg::relaxation
