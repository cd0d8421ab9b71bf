// No inference rests on floating point. The LP only suggests multipliers. Rounded to integers, they
// combine rows into one inequality that is valid whatever they are, and that is propagated exactly.
#pragma once

#include "lcg/relaxation/lp.hpp"

namespace ariane::lcg::relaxation {

class Certificates final : public Propagator {
 public:
  Certificates(const Program& program, const Lp& lp) : program_(program), lp_(lp) {
    sums_.resize(program.columns());
  }

  // Each returns false on a conflict. From the duals come the bound on the objective, at the root,
  // and the bounds that reduced costs put on columns.
  bool use_ray(Engine& e, const Multipliers& ray);
  bool use_duals(Engine& e, const Multipliers& duals);

  // Called at level 1. From then on, a reason names that level's decision instead of the bounds
  // that it implies.
  void take_as_base(Engine& e);

  // It is never queued.
  bool propagate(Engine&) override { return true; }
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override;

 private:
  // A column's bound that is tighter than the base's, as `sign * column ≥ bound`.
  struct Premise {
    double price;  // roughly, the slack that dropping it from a reason uses up
    Int weight, bound, steps;
    Column column;
    int32_t sign;
  };
  struct Stored {
    size_t first, last;  // of its premises
    Wide slack;
    Atom cost_limit, base;
    bool is_sorted;
  };
  // An inference: sign * column is at most `from` plus what the slack allows.
  struct Claim {
    size_t stored;
    Column column;
    Int weight, from;
  };

  std::optional<Int> combine(Engine& e, const Multipliers& multipliers, bool with_costs);
  Wide least_value() const;
  size_t store(Engine& e, Wide slack, Atom cost_limit);
  void give_reason(const Engine& e, Stored& stored, Wide excess, Column except, Atoms& reason);
  bool fail(Engine& e, Wide slack, Atom cost_limit);
  bool tighten_columns(Engine& e, Wide slack, Atom cost_limit);
  Atom atom(Column column, int32_t sign, Int bound) const;

  const Program& program_;
  const Lp& lp_;

  // Σ entries + constant is at most 0, or at most the scaled costs.
  Accumulator sums_;
  Entries entries_;
  Wide constant_ = 0;

  std::vector<Range> base_;
  Int has_base_ = 0;

  // Stacks that going back shortens.
  std::vector<Premise> premises_;
  std::vector<Stored> stored_;
  std::vector<Claim> claims_;
  Int stored_count_ = 0, claims_count_ = 0;
  Atoms reason_;
  std::vector<const Premise*> kept_;
};

}  // namespace ariane::lcg::relaxation
