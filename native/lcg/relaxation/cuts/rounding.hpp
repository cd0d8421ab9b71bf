// Mixed-integer rounding (Marchand and Wolsey, 2001) of a whole combination of the LP's rows.
// Floats choose the bounds and the divisor; the cut itself is worked out in integers.
#pragma once

#include "lcg/relaxation/lp.hpp"
#include "lcg/relaxation/separator.hpp"

namespace ariane::lcg::relaxation {

struct Multiple {
  lp::Index row;
  Int factor;
};

class Rounding {
 public:
  // Σ |factor| * the row's largest coefficient may not pass this.
  static constexpr double kLargestCombination = 0x1p56;

  explicit Rounding(Cuts& cuts);

  // With a divisor of 0, it looks for the best. Says whether it found a cut.
  bool round(std::span<const Multiple> multiples, Int divisor = 0);
  // How far the point is from the nearer side of the row.
  double slack(lp::Index row) const { return std::min(slacks_[row].below, slacks_[row].above); }
  bool is_near_low(lp::Index row) const { return slacks_[row].above < slacks_[row].below; }

 private:
  // coefficient * z, where z is the distance of a column or a row from one of its bounds.
  struct Term {
    Int coefficient, width;
    double value;
    uint32_t index;
    bool is_row, from_high;
  };
  struct Slack {
    double below, above;
  };

  void combine(std::span<const Multiple> multiples);
  void add_term(Term term, Int low);
  void complement(Term& term);
  double depth(Int divisor) const;
  Int choose_divisor();
  bool emit(Int divisor);
  bool shrink(Wide& limit);

  Cuts& cuts_;
  std::vector<Slack> slacks_;
  size_t most_entries_;

  // Σ terms = total. The first `inside_` of them are not 0 at the point.
  std::vector<Term> terms_;
  size_t inside_ = 0;
  Wide total_ = 0;
  Accumulator sums_;
  Entries entries_;
};

}  // namespace ariane::lcg::relaxation
