// The dual simplex method for: least c·x, with each column and each row between two bounds.
// It prices by steepest edge (Forrest and Goldfarb, 1992), and takes long steps with Harris's
// tolerance (Koberstein, 2005).
//
// Row i has a slack, so that (Ax)ᵢ + sᵢ = 0. All bounds are finite. Any basis is therefore dual
// feasible once each nonbasic variable stands at the bound that its reduced cost favours: there is
// no first phase, and wherever the method stops, its duals give a bound.
#pragma once

#include <limits>

#include "lp/elimination.hpp"

namespace ariane::lp {

class Simplex {
 public:
  struct Column {
    double cost, low, high;
  };
  enum class Status : uint8_t { kOptimal, kInfeasible, kCutOff, kUnfinished };
  struct Limits {
    uint64_t work = ~uint64_t{0}, iterations = ~uint64_t{0};
    double cutoff = std::numeric_limits<double>::infinity();  // stop once the objective is above
  };

  // Costs are perturbed against stalling. In all that changes the objective by a small part of 1.
  explicit Simplex(std::span<const Column> columns);

  // ---- Changing the problem. The basis stays. ----

  void set_bounds(Index column, double low, double high);
  // No column comes twice. A row with one side takes the other from the bounds of its columns.
  void add_row(Entries entries, double low, double high);
  // Only loose rows may go. The others keep their order.
  void remove_rows(const std::vector<bool>& unwanted);

  // Starts from the basis of a problem with as many columns and rows.
  void adopt_basis(const Simplex& other);

  Status solve(Limits limits);
  bool has_new_rows() const { return rows_changed_; }

  // ---- Reading, after `solve`. ----

  Index columns() const { return columns_count_; }
  Index rows() const { return Index(rows_.size()); }
  // Of the present basis: a lower bound, but for rounding and the perturbation.
  double objective() const;
  double value(Index column) const { return s_.values[column] * scales_[column]; }
  bool is_basic(Index column) const { return s_.places[column] != kNone; }
  bool is_loose(Index row) const { return is_basic(columns_count_ + row); }
  // The basic variables. Those past the columns are slacks.
  std::span<const Index> basis() const { return s_.basis; }
  // The nonbasic columns that are not fixed. Only theirs are up to date among the reduced costs.
  std::span<const Index> movable() const { return s_.movable; }
  double reduced_cost(Index column) const {
    return s_.reduced[column] / scales_[column] * cost_scale_;
  }

  // Multipliers y of rows. With the duals, the least value of (c - yA)x + y·r, over the bounds of
  // x and of the rows r, is the objective. With the ray, after kInfeasible, it is above 0 for c =
  // 0.
  void duals(std::vector<Entry>& multipliers) const;
  void ray(std::vector<Entry>& multipliers) const;
  // Those for which yA has 1 in this basic column, and 0 in the others.
  void tableau_row(Index column, std::vector<Entry>& multipliers);
  // The squared length of that row of the inverse, by the steepest-edge weights.
  double weight(Index column) const { return s_.weights[s_.places[column]]; }

  // To try out bounds, and come back. No row may be added or removed in between.
  void save();
  void restore();

  // Counted work, in steps of about a nanosecond.
  uint64_t work() const { return work_; }
  uint64_t iterations() const { return iterations_; }

 private:
  static constexpr double kPrimalTolerance = 1e-7, kDualTolerance = 1e-9;

  // Variables are the columns and then the slacks. All numbers are scaled.
  struct State {
    std::vector<double> lows, highs, values, reduced;
    std::vector<int8_t> moves;  // +1 from the lower bound, -1 from the upper, 0 if basic or fixed
    std::vector<Index> places;  // in the basis
    std::vector<Index> movable, movable_at;
    size_t movable_entries = 0;

    // By place.
    std::vector<Index> basis;
    std::vector<double> weights;
    std::vector<double> violations;  // squared; 0 if not in `violated`, and -1 if soon to leave it
    std::vector<Index> violated;
    Factor factor;
  };
  struct Candidate {
    Index variable;
    double size, slack;  // of its entry in the pivot row, and of its reduced cost
  };
  struct Group {
    const Candidate *first, *best;
  };

  // simplex.cpp
  bool is_slack(Index variable) const { return variable >= columns_count_; }
  void set_move(Index variable, int8_t move);
  void place_at_bound(Index variable);
  void add_column_to(Vector& vector, Index variable, double multiple);
  double priced(Index column) const;
  void note_violation(Index place) {
    const Index variable = s_.basis[place];
    const double value = s_.values[variable];
    const double by = std::max(s_.lows[variable] - value, value - s_.highs[variable]);
    double& noted = s_.violations[place];
    if (by > kPrimalTolerance + 1e-12 * std::abs(value)) {
      if (noted == 0) s_.violated.push_back(place);
      noted = by * by;
    } else if (noted != 0) {
      noted = -1;
    }
  }
  void prepare();
  void refactorise();
  void compute_duals();
  void compute_values();
  void apply_shift();
  void unscale(const Vector& row, double factor, std::vector<Entry>& multipliers) const;

  // iteration.cpp
  void refresh();
  Index choose_leaving();
  void compute_pivot_row(double sign);
  Index choose_entering(double violation);
  void update_duals(Index entering, Index leaving, double pivot);
  void update_weights(Index place);
  void pivot(Index place, Index entering, double sign);

  Index columns_count_;
  Matrix rows_, columns_;
  size_t entries_ = 0;
  std::vector<double> scales_;  // by variable: its true value over the one kept
  std::vector<double> costs_;   // perturbed
  std::vector<Entry> true_costs_;
  double cost_scale_ = 1;
  State s_, saved_;
  Elimination elimination_;
  bool rows_changed_ = true;

  Vector shift_;  // what moves of nonbasic variables have added to Ax + s
  Vector inverse_row_, pivot_row_, pivot_column_, edge_;
  std::vector<Candidate> candidates_;
  size_t candidates_count_ = 0;
  std::vector<Group> groups_;
  std::vector<Index> flips_, counts_;
  std::vector<double> spare_;
  double progress_ = 0;  // the objective during `solve`
  double ray_sign_ = 1;
  uint64_t work_ = 0, iterations_ = 0, next_refresh_ = 0;
};

}  // namespace ariane::lp
