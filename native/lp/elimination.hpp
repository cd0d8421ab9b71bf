// Factorises a basis by Gaussian elimination: first slacks and singletons, then the rest by
// Markowitz's rule with threshold pivoting (Suhl and Suhl, 1990).
#pragma once

#include "lp/factor.hpp"

namespace ariane::lp {

class Elimination {
 public:
  // `basis` has a variable for each row: a column, or past those the slack of a row. It is put in
  // the order of the pivots. Where it is singular, slacks replace columns; those are returned.
  const std::vector<Index>& factorise(const Matrix& columns, std::vector<Index>& basis,
                                      Factor& factor, uint64_t& work);

 private:
  // Lines, listed by their number of entries.
  class Buckets {
   public:
    void reset(size_t lines);
    void insert(Index line, size_t count);
    void remove(Index line);
    Index first(size_t count) const { return next_[lines_ + count]; }
    Index next(Index line) const { return next_[line]; }

   private:
    size_t lines_ = 0;
    std::vector<Index> next_, previous_;
  };
  struct Pivot {
    Index row = kNone, column = kNone;
  };

  void load(const Matrix& columns, const std::vector<Index>& basis);
  void take_singletons();
  void take_nucleus();
  Pivot choose_pivot();
  void eliminate(Pivot pivot);
  void update_column(Index column, double multiple, Entries multipliers);
  void record(Index row, Index variable, double diagonal);
  void finish();

  Factor* factor_ = nullptr;
  uint64_t work_ = 0;

  // What is left to eliminate. Its columns are numbered by their place in `variables_`.
  Matrix active_;
  Lines<Index> patterns_;  // by row
  Matrix above_;           // each column's entries in the rows that have their pivot
  std::vector<Index> variables_;
  std::vector<bool> pivoted_;
  Buckets column_buckets_, row_buckets_;

  std::vector<Index> owners_;  // by row: the variable that has its pivot there
  std::vector<Index> rejected_, counts_, stack_, touched_;
  std::vector<double> multipliers_;  // by row
  std::vector<uint8_t> met_;
};

}  // namespace ariane::lp
