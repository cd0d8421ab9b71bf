#include "lp/elimination.hpp"

namespace ariane::lp {

namespace {

constexpr double kThreshold = 0.1, kSmallestFactorPivot = 1e-9;
constexpr int kLinesSearched = 4;

double largest_of(Entries line) {
  double largest = 0;
  for (const Entry& entry : line) largest = std::max(largest, std::abs(entry.value));
  return largest;
}

}  // namespace

void Elimination::Buckets::reset(size_t lines) {
  lines_ = lines;
  next_.assign(2 * lines + 2, kNone), previous_.resize(lines);
}

void Elimination::Buckets::insert(Index line, size_t count) {
  const Index head = Index(lines_ + count);
  next_[line] = next_[head], previous_[line] = head;
  if (next_[head] != kNone) previous_[next_[head]] = line;
  next_[head] = line;
}

void Elimination::Buckets::remove(Index line) {
  next_[previous_[line]] = next_[line];
  if (next_[line] != kNone) previous_[next_[line]] = previous_[line];
}

const std::vector<Index>& Elimination::factorise(const Matrix& columns, std::vector<Index>& basis,
                                                 Factor& factor, uint64_t& work) {
  factor_ = &factor, work_ = 200 + 30 * basis.size();
  load(columns, basis);
  take_singletons();
  if (factor.lower_order_.rows.size() < basis.size()) take_nucleus();

  rejected_.clear();
  for (Index column = 0; column < variables_.size(); ++column) {
    if (!pivoted_[column]) rejected_.push_back(variables_[column]);
  }
  for (Index row = 0; row < basis.size(); ++row) {
    if (owners_[row] == kNone) record(row, Index(columns.size()) + row, 1);
  }
  basis = owners_;
  finish();
  work += factor.cost_ = work_;
  return rejected_;
}

void Elimination::load(const Matrix& columns, const std::vector<Index>& basis) {
  const size_t size = basis.size();
  Factor& f = *factor_;
  f.lower_columns_.reset(size), f.upper_columns_.reset(size);
  f.inverse_diagonal_.resize(size), f.lower_order_.ranks.resize(size);
  f.lower_order_.rows.clear();
  f.has_lower_ = false, f.nonzeros_ = 0;

  owners_.assign(size, kNone), multipliers_.assign(size, 0), met_.assign(size, false);
  variables_.clear();
  for (Index variable : basis) {
    if (variable < columns.size())
      variables_.push_back(variable);
    else
      record(variable - Index(columns.size()), variable, 1);
  }
  pivoted_.assign(variables_.size(), false);
  active_.reset(variables_.size()), above_.reset(variables_.size()), patterns_.reset(size);
  for (Index column = 0; column < variables_.size(); ++column) {
    const Entries line = columns[variables_[column]];
    active_.reserve(column, line.size()), above_.reserve(column, line.size());
    for (const Entry& entry : line) {
      if (owners_[entry.index] != kNone) {
        above_.push(column, entry);
      } else {
        active_.push(column, entry);
        patterns_.push(entry.index, column);
      }
    }
    work_ += 40 + 12 * line.size();
  }
}

// Pivots that cause no fill. Those of columns come first, as they leave L empty.
void Elimination::take_singletons() {
  stack_.clear();
  for (Index column = 0; column < variables_.size(); ++column) {
    if (active_[column].size() == 1) stack_.push_back(column);
  }
  while (!stack_.empty()) {
    const Index column = stack_.back();
    stack_.pop_back();
    if (active_[column].size() != 1 || largest_of(active_[column]) < kSmallestFactorPivot) continue;
    eliminate({active_[column][0].index, column});
    for (Index other : touched_) {
      if (active_[other].size() == 1) stack_.push_back(other);
    }
  }
}

void Elimination::take_nucleus() {
  column_buckets_.reset(owners_.size()), row_buckets_.reset(owners_.size());
  for (Index column = 0; column < variables_.size(); ++column) {
    if (!pivoted_[column]) column_buckets_.insert(column, active_[column].size());
  }
  for (Index row = 0; row < owners_.size(); ++row) {
    if (owners_[row] == kNone) row_buckets_.insert(row, patterns_[row].size());
  }
  while (factor_->lower_order_.rows.size() < owners_.size()) {
    const Pivot pivot = choose_pivot();
    if (pivot.row == kNone) return;
    column_buckets_.remove(pivot.column), row_buckets_.remove(pivot.row);
    eliminate(pivot);
    for (Index column : touched_)
      column_buckets_.remove(column), column_buckets_.insert(column, active_[column].size());
    for (const Entry& entry : factor_->lower_columns_[pivot.row]) {
      row_buckets_.remove(entry.index);
      row_buckets_.insert(entry.index, patterns_[entry.index].size());
    }
  }
}

Elimination::Pivot Elimination::choose_pivot() {
  Pivot best;
  uint64_t least_fill = ~uint64_t{0};
  int searched = 0;
  // With a row, only that entry of the column is a candidate.
  const auto search = [&](Index column, Index row) {
    const Entries line = active_[column];
    const double least = std::max(kThreshold * largest_of(line), kSmallestFactorPivot);
    work_ += 8 + 2 * line.size();
    for (const Entry& entry : line) {
      if ((row != kNone && entry.index != row) || std::abs(entry.value) < least) continue;
      const uint64_t fill = uint64_t(line.size() - 1) * (patterns_[entry.index].size() - 1);
      if (fill < least_fill) least_fill = fill, best = {entry.index, column};
    }
  };
  const auto is_enough = [&](uint64_t count) {
    return best.row != kNone &&
           (++searched >= kLinesSearched || least_fill <= (count - 1) * (count - 1));
  };
  for (size_t count = 1; count <= owners_.size(); ++count) {
    for (Index j = column_buckets_.first(count); j != kNone; j = column_buckets_.next(j)) {
      search(j, kNone);
      if (is_enough(count)) return best;
    }
    for (Index i = row_buckets_.first(count); i != kNone; i = row_buckets_.next(i)) {
      for (Index column : patterns_[i]) search(column, i);
      if (is_enough(count)) return best;
    }
  }
  return best;
}

// Leaves the other columns of the pivot's row in `touched_`.
void Elimination::eliminate(Pivot pivot) {
  Factor& f = *factor_;
  const double diagonal = extract(active_, pivot.column, pivot.row);
  record(pivot.row, variables_[pivot.column], diagonal);
  pivoted_[pivot.column] = true;
  f.upper_columns_.reserve(pivot.row, above_[pivot.column].size());
  for (const Entry& entry : above_[pivot.column]) f.upper_columns_.push(pivot.row, entry);

  f.lower_columns_.reserve(pivot.row, active_[pivot.column].size());
  for (const Entry& entry : active_[pivot.column]) {
    const std::span<Index> pattern = patterns_[entry.index];
    patterns_.remove(entry.index, *std::find(pattern.begin(), pattern.end(), pivot.column));
    f.lower_columns_.push(pivot.row, {entry.index, entry.value / diagonal});
    multipliers_[entry.index] = entry.value / diagonal;
    work_ += 20 + pattern.size() / 2;
  }
  const Entries multipliers = f.lower_columns_[pivot.row];
  f.has_lower_ |= !multipliers.empty();
  f.nonzeros_ += 1 + multipliers.size() + above_[pivot.column].size();

  touched_.clear();
  for (Index column : patterns_[pivot.row]) {
    if (column != pivot.column) touched_.push_back(column);
  }
  for (Index column : touched_) {
    work_ += 20 + active_[column].size() / 2;
    const double value = extract(active_, column, pivot.row);
    if (std::abs(value) < kTiny) continue;
    above_.push(column, {pivot.row, value});
    if (!multipliers.empty()) update_column(column, value, multipliers);
  }
  for (const Entry& entry : multipliers) multipliers_[entry.index] = 0;
}

void Elimination::update_column(Index column, double multiple, Entries multipliers) {
  for (const Entry& entry : multipliers) met_[entry.index] = false;
  for (Entry& entry : active_[column]) {
    entry.value -= multiple * multipliers_[entry.index];
    met_[entry.index] = true;
  }
  for (const Entry& entry : multipliers) {
    if (met_[entry.index]) continue;
    active_.push(column, {entry.index, -multiple * entry.value});
    patterns_.push(entry.index, column);
  }
  work_ += active_[column].size() + 3 * multipliers.size();
}

void Elimination::record(Index row, Index variable, double diagonal) {
  Factor::Order& order = factor_->lower_order_;
  owners_[row] = variable;
  factor_->inverse_diagonal_[row] = 1 / diagonal;
  order.ranks[row] = Index(order.rows.size());
  order.rows.push_back(row);
}

void Elimination::finish() {
  Factor& f = *factor_;
  const size_t size = owners_.size();
  if (f.has_lower_) transpose(f.lower_columns_, f.lower_rows_, size, 0, counts_);
  transpose(f.upper_columns_, f.upper_rows_, size, 4, counts_);
  f.upper_order_ = f.lower_order_;
  f.marks_.assign(size / 64 + 1, 0);
  f.eta_rows_.clear(), f.etas_.clear(), f.eta_starts_.assign(1, 0);
  f.update_cost_ = f.growth_ = 0;
  work_ += 6 * f.nonzeros_;
}

}  // namespace ariane::lp
