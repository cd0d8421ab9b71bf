// The simplex method on part of a program: the rows that have mattered lately, and the engine's
// present bounds.
#pragma once

#include "lcg/relaxation/program.hpp"
#include "lp/simplex.hpp"

namespace ariane::lcg::relaxation {

using Multipliers = std::vector<lp::Entry>;

inline constexpr double kIntegrality = 1e-6;  // how near a value must be to count as an integer

inline bool is_fractional(double value) {
  return std::abs(value - std::nearbyint(value)) > kIntegrality;
}

class Lp {
 public:
  using Status = lp::Simplex::Status;

  Lp(Engine& engine, Program& program);

  // To be called whenever the search is at the root, where the engine renumbers its trail.
  void leave_root();
  // Reads the engine's bounds. Returns false if the last solution is as good as before.
  bool synchronise();
  // At the root, after `synchronise`: tightens the program, and says whether so much is fixed that
  // it has simplified the rows.
  bool absorb_root();

  // The work is in ticks.
  Status solve(uint64_t work, double cutoff);
  // Charges the engine for what the simplex has done. Returns true if the search must stop.
  bool charge();

  // Moves the rows that the point violates from the pool into the LP, and returns their number.
  size_t add_violated_rows();
  uint64_t cost_of_pool_scan() const { return waiting_entries_ / 8; }
  void add(Row row);
  // Moves to the pool the rows that have been slack at `patience` calls in a row.
  void remove_slack_rows(uint32_t patience);

  // Marks the rows that are tight at the root's optimum, so that they never age out.
  void note_root_rows();

  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<Range>& ranges() const { return ranges_; }
  // The last solution.
  std::span<const double> point();
  // The columns that the root has not fixed.
  std::span<const Column> open() const { return open_; }
  lp::Simplex& simplex() { return simplex_; }

 private:
  std::vector<lp::Simplex::Column> simplex_columns() const;
  void give_to_simplex(const Row& row);
  bool read(Column column);
  void simplify();
  void count_waiting_entries();

  Engine& e_;
  Program& program_;
  lp::Simplex simplex_;
  std::vector<Row> rows_;
  std::vector<Range> ranges_;
  std::vector<Column> open_;
  size_t open_when_simplified_;
  std::vector<double> point_;
  bool point_is_stale_ = true;
  uint64_t charged_ = 0, waiting_entries_ = 0;

  // The columns that moved below the root. Going back restores the three cells, and what lies past
  // `moved_count_` is then read again.
  std::vector<Column> moved_;
  Int moved_count_ = 0, seen_literals_ = 0, seen_events_ = 0;
  bool root_is_unread_ = true;
  std::vector<lp::Entry> scratch_;
};

}  // namespace ariane::lcg::relaxation
