// Decisions from the LP's solution: dives that look for solutions, and reliability branching
// (Achterberg, Koch and Martin, 2005) for proofs.
#pragma once

#include "common/random.hpp"
#include "lcg/relaxation/lp.hpp"

namespace ariane::lcg::relaxation {

class Branching {
 public:
  enum class Rule : uint8_t { kReliable, kRoundUp, kPseudoCost, kGuided, kNearest };

  Branching(Engine& engine, const Program& program, Lp& lp, uint64_t seed);

  // After each solve. The bound is capped at the cutoff.
  void observe(double bound);
  // With an optimal LP. Once the solution is integral, the decisions follow it.
  std::optional<Atom> decide(Rule rule, double cutoff);
  // The engine holds a solution.
  void remember_solution();
  bool has_solution() const { return !incumbent_.empty(); }
  bool is_integral();
  // Whether a dive has more decisions to take before the next solve.
  bool has_batch();

  // What strong branching may have spent by now.
  uint64_t strong_branching_allowance = 0;

 private:
  // The rise of the bound for each unit that a column is pushed.
  struct PseudoCost {
    double sum = 0, count = 0;

    void add(double value) { sum += value, ++count; }
  };
  struct Candidate {
    Column column;
    double value, score;
    double gains[2];  // down and up

    double distance(bool up) const {
      return up ? std::ceil(value) - value : value - std::floor(value);
    }
  };
  struct Pending {
    Column column;
    bool up;
    double distance, bound;
    uint64_t conflicts;
  };

  void gather_candidates();
  void record(Column column, bool up, double gain);
  std::pair<const Candidate*, bool> by_reliability(double cutoff);
  bool strong_branch(Candidate& candidate, double cutoff);
  std::pair<const Candidate*, bool> by_diving(Rule rule);
  void fill_batch();
  std::optional<Atom> follow();

  Engine& e_;
  const Program& program_;
  Lp& lp_;
  Random random_;
  std::vector<PseudoCost> pseudo_costs_;  // by column and direction
  PseudoCost overall_[2];
  std::vector<Candidate> candidates_;
  std::optional<Pending> pending_;
  Atoms batch_;
  uint64_t batch_conflicts_ = 0;
  std::vector<Int> incumbent_;
  double bound_ = 0, iterations_ = 10;  // the second is the mean for a solve
  uint64_t seen_iterations_ = 0, strong_branching_ticks_ = 0;
  size_t followed_ = 0;  // how far `follow` has come in its two passes over the columns
};

}  // namespace ariane::lcg::relaxation
