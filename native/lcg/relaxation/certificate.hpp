// Floats never decide. The LP only suggests multipliers; rounded to integers, they combine rows
// into one inequality that is valid whatever they are. All is inferred from that, as from any sum.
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

  // At level 1: from now on, reasons name its decision in the place of all that follows from it.
  void take_as_base(Engine& e);

  // It is never queued.
  bool propagate(Engine&) override { return true; }
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override;

 private:
  // A column's bound that is tighter than the base's, as `sign * column ≥ bound`.
  struct Premise {
    double price;  // of doing without it, roughly
    Int weight, bound, steps;
    Column column;
    int32_t sign;
  };
  struct Stored {
    size_t first, last;  // of its premises
    Wide slack;
    Atom ceiling, base;
    bool is_sorted;
  };
  // That sign * column is at most what the slack allows above `from`.
  struct Claim {
    size_t stored;
    Column column;
    Int weight, from;
  };

  std::optional<Int> combine(Engine& e, const Multipliers& multipliers, bool with_costs);
  Wide least_value() const;
  size_t store(Engine& e, Wide slack, Atom ceiling);
  void give_reason(const Engine& e, Stored& stored, Wide excess, Column except, Atoms& reason);
  bool fail(Engine& e, Wide slack, Atom ceiling);
  bool tighten_columns(Engine& e, Wide slack, Atom ceiling);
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
