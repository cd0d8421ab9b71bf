// The LU factors of a basis, kept up to date by the method of Forrest and Tomlin (1972).
// A basic column is known by the row of its pivot, so solutions need no permuting.
#pragma once

#include "lp/sparse.hpp"

namespace ariane::lp {

class Factor {
 public:
  // What a solution is for. Each use has its own typical density.
  enum Use : uint8_t { kPivot, kWeights, kOther };

  // x becomes B⁻¹x, or xB⁻¹.
  void solve(Vector& x, Use use, uint64_t& work);
  void solve_transposed(Vector& x, Use use, uint64_t& work);

  // Replaces the column of `row`. The last two kPivot solutions were for that row and for the new
  // column, and `pivot` is where they cross.
  void update(Index row, double pivot, uint64_t& work);

  size_t updates() const { return eta_rows_.size(); }
  // Whether the updates have by now cost more than factorising again would.
  bool needs_refactorising() const { return updates() >= kMostUpdates || update_cost_ > cost_; }
  size_t nonzeros() const { return nonzeros_ + growth_; }

 private:
  friend class Elimination;
  static constexpr size_t kMostUpdates = 150;

  // Rows in the order of their pivots. An update moves one to the end, and leaves kNone behind.
  struct Order {
    std::vector<Index> rows, ranks;
  };

  template <bool kAscending, bool kDivides>
  uint64_t sweep(const Matrix& lines, const Order& order, Vector& x, bool sparse);
  template <bool kAscending, bool kDivides>
  uint64_t sweep_marked(const Matrix& lines, const Order& order, Vector& x);
  bool expects_sparse(const Vector& x, double density) const;
  static void copy(const Vector& x, std::vector<Entry>& to);

  Matrix lower_columns_, lower_rows_, upper_columns_, upper_rows_;
  std::vector<double> inverse_diagonal_;
  Order lower_order_, upper_order_;
  bool has_lower_ = false;

  // Update k takes multiples of other rows from eta_rows_[k].
  std::vector<Index> eta_rows_, eta_starts_;
  std::vector<Entry> etas_;
  std::vector<Entry> spike_, eliminated_;

  std::vector<uint64_t> marks_;  // by rank
  double densities_[2][3] = {};
  uint64_t cost_ = 0, update_cost_ = 0;
  size_t nonzeros_ = 0, growth_ = 0;
};

}  // namespace ariane::lp
