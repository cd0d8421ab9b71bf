// The relaxation as an integer program: what is exact about it. Every solution that the engine has
// not ruled out at the root satisfies it, with some values for the auxiliary columns.
#pragma once

#include "lcg/engine.hpp"
#include "lcg/relaxation/sum.hpp"

namespace ariane::lcg::relaxation {

using Entries = std::vector<Entry>;

inline constexpr Column kNoColumn = ~Column{0};

struct Range {
  Int low, high;

  Int width() const { return high - low; }
  bool operator==(const Range&) const = default;
};

// What a column stands for: an integer variable, a literal, or neither if it is auxiliary.
struct Source {
  // Bounds beyond this, which no row has, are cut off so that widths fit.
  static constexpr Int kFar = Int{1} << 60;

  Side side = kNoSide;
  Lit lit = kNoLit;

  bool is_auxiliary() const { return side == kNoSide && lit == kNoLit; }
  // These are for columns that the engine knows.
  Range range(const Engine& e) const {
    if (side == kNoSide) return {e.value(lit) == cdcl::kTrue, e.value(lit) != cdcl::kFalse};
    return {std::clamp(e.min({side, 0}), -kFar, kFar), std::clamp(e.max({side, 0}), -kFar, kFar)};
  }
  // For a value that the root leaves open.
  Atom at_least(Int value) const { return side == kNoSide ? Atom(lit) : Atom(side, value); }
  Atom at_most(Int value) const { return ~at_least(value + 1); }
};

// low ≤ Σ entries ≤ high.
struct Row {
  Entries entries;
  Int low = 0, high = 0;
  bool binds_low = false;  // or else `low` follows from the bounds of the columns
  bool is_cut = false;
  Int largest = 0;  // magnitude of a coefficient
  double norm = 0;
  bool tight_at_root = false;  // such a cut never ages out of the pool
  uint32_t idle = 0;           // its age: the number of checks in a row at which it was slack

  double activity(std::span<const double> point) const {
    double sum = 0;
    for (const Entry& entry : entries) sum += double(entry.coefficient) * point[entry.column];
    return sum;
  }
  // The distance of a point that breaks it; otherwise 0 or less.
  double distance(std::span<const double> point) const {
    const double sum = activity(point);
    return std::max(double(low) - sum, sum - double(high)) / norm;
  }
};

// Adds up entries by column.
class Accumulator {
 public:
  void resize(size_t columns) {
    if (columns > sums_.size()) sums_.resize(2 * columns), listed_.resize(2 * columns + 1);
  }
  // The sums must fit. A column whose sum passes through 0 is listed again, which does no harm.
  void add(Column column, Int coefficient) {
    if (count_ == listed_.size()) listed_.resize(2 * count_);
    listed_[count_] = column, count_ += sums_[column] == 0;
    sums_[column] += coefficient;
  }
  Int operator[](Column column) const { return sums_[column]; }
  // Leaves it empty.
  void move_to(Entries& entries) {
    entries.clear();
    for (Column column : std::span(listed_).first(std::exchange(count_, 0))) {
      if (sums_[column] != 0) entries.push_back({column, std::exchange(sums_[column], 0)});
    }
  }

 private:
  std::vector<Int> sums_;
  std::vector<Column> listed_;
  size_t count_ = 0;
};

class Program {
 public:
  static constexpr Wide kNoLimit = fd::kWideInfinity;

  Column add_column(Source source, Range range);
  // The column of one of the engine's variables, or kNoColumn.
  Column of_integer(uint32_t x) const {
    return x < by_integer_.size() ? by_integer_[x] : kNoColumn;
  }
  Column of_literal(Lit lit) const {
    return cdcl::var_of(lit) < by_boolean_.size() ? by_boolean_[cdcl::var_of(lit)] : kNoColumn;
  }
  // Calls `visit` with each column whose bounds the engine has moved since then.
  template <class Visit>
  void for_each_moved(const Engine& e, Moment since, Visit visit) const {
    e.for_each_change(
        since, [&](Lit lit) { of_literal(lit) == kNoColumn ? void() : visit(of_literal(lit)); },
        [&](Side side) {
          of_integer(side >> 1) == kNoColumn ? void() : visit(of_integer(side >> 1));
        });
  }
  size_t columns() const { return sources.size(); }

  // low ≤ Σ entries ≤ high, simplified and strengthened by the root's bounds. There is none if it
  // says nothing, or its numbers are too large. One that cannot hold becomes 0 ≤ -1.
  std::optional<Row> make_row(std::span<const Entry> entries, Wide low, Wide high);
  std::optional<Row> make_row(const Sum& sum, Wide low, Wide high);

  std::vector<Source> sources;
  std::vector<Range> roots;
  std::vector<Row> rows;  // the pool: rows that are not in the LP now

  // unit * Σ costs + constant = the engine's objective.
  Entries costs;
  Int unit = 1;
  Wide constant = 0;
  std::optional<View> objective;

 private:
  std::vector<Column> by_integer_, by_boolean_;
  Accumulator accumulator_;
};

}  // namespace ariane::lcg::relaxation
