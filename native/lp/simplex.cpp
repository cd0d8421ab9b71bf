// The problem, and what is computed afresh from a basis.
#include "lp/simplex.hpp"

#include "common/random.hpp"

namespace ariane::lp {

namespace {

// Scaling by such a number rounds nothing.
double power_of_two_near(double x) { return std::ldexp(1.0, std::ilogb(x * 1.4)); }

}  // namespace

Simplex::Simplex(std::span<const Column> columns) : columns_count_(Index(columns.size())) {
  // Wide columns tend to meet large coefficients of narrow ones.
  int64_t exponents = 0;
  for (Index j = 0; j < columns_count_; ++j) {
    const double width = std::clamp(columns[j].high - columns[j].low, 1.0, 1e6);
    scales_.push_back(width < 4 ? 1 : power_of_two_near(std::sqrt(width)));
    if (columns[j].cost == 0) continue;
    true_costs_.push_back({j, columns[j].cost * scales_[j]});
    exponents += std::ilogb(true_costs_.back().value);
  }
  if (!true_costs_.empty())
    cost_scale_ = std::ldexp(1.0, int(exponents / int64_t(true_costs_.size())));

  Random random;
  const double allowance = 0.02 / double(std::clamp<Index>(columns_count_, 1, 1000)) / cost_scale_;
  for (Index j = 0; j < columns_count_; ++j) {
    const double low = columns[j].low / scales_[j], high = columns[j].high / scales_[j];
    const double cost = columns[j].cost * scales_[j] / cost_scale_;
    const double most =
        std::min(1e-5 * (1 + std::abs(cost)), allowance / std::max(high - low, 1.0));
    const double noise = most * double(1024 + random.below(1024)) / 2048;
    const bool rises = cost != 0 ? cost > 0 : std::abs(low) <= std::abs(high);
    costs_.push_back(rises ? cost + noise : cost - noise);
    s_.lows.push_back(low), s_.highs.push_back(high), s_.values.push_back(rises ? low : high);
  }
  s_.reduced = costs_;
  s_.moves.assign(columns_count_, 0);
  s_.places.assign(columns_count_, kNone), s_.movable_at.assign(columns_count_, kNone);
  columns_.reset(columns_count_);
  for (Index j = 0; j < columns_count_; ++j) place_at_bound(j);
  work_ += 30 * columns.size();
}

void Simplex::set_bounds(Index column, double low, double high) {
  const bool was_fixed = s_.lows[column] == s_.highs[column];
  s_.lows[column] = low / scales_[column], s_.highs[column] = high / scales_[column];
  work_ += 10;
  if (rows_changed_) return;
  if (is_basic(column)) return note_violation(s_.places[column]);
  if (was_fixed && low < high)
    s_.reduced[column] = priced(column), work_ += columns_[column].size();
  const double before = s_.values[column];
  place_at_bound(column);
  if (s_.values[column] != before) add_column_to(shift_, column, s_.values[column] - before);
}

void Simplex::add_row(Entries entries, double low, double high) {
  double least = std::numeric_limits<double>::max(), most = kTiny;
  for (const Entry& entry : entries) {
    const double size = std::abs(entry.value) * scales_[entry.index];
    least = std::min(least, size), most = std::max(most, size);
  }
  const double scale = power_of_two_near(std::clamp(std::sqrt(least * most), most / 16, most));
  const Index row = rows();
  rows_.add_line(), rows_.reserve(row, entries.size());
  for (const Entry& entry : entries)
    rows_.push(row, {entry.index, entry.value * scales_[entry.index] / scale});
  scales_.push_back(scale);
  s_.lows.push_back(-high / scale), s_.highs.push_back(-low / scale);
  s_.values.push_back(0), s_.reduced.push_back(0), s_.moves.push_back(0);
  s_.places.push_back(row), s_.basis.push_back(columns_count_ + row), s_.weights.push_back(1);
  rows_changed_ = true;
  work_ += 50 + 4 * entries.size();
}

void Simplex::remove_rows(const std::vector<bool>& unwanted) {
  Matrix kept;
  std::vector<Index> basis;
  std::vector<double> weights;
  Index to = 0;
  for (Index from = 0; from < s_.places.size(); ++from) {
    if (is_slack(from)) {
      if (unwanted[from - columns_count_]) continue;
      const Entries line = rows_[from - columns_count_];
      kept.add_line(), kept.reserve(to - columns_count_, line.size());
      for (const Entry& entry : line) kept.push(to - columns_count_, entry);
    }
    const Index place = s_.places[from];
    s_.places[to] = place == kNone ? kNone : Index(basis.size());
    if (place != kNone) basis.push_back(to), weights.push_back(s_.weights[place]);
    for (auto* numbers : {&scales_, &s_.lows, &s_.highs, &s_.values, &s_.reduced})
      (*numbers)[to] = (*numbers)[from];
    s_.moves[to++] = s_.moves[from];
  }
  for (auto* numbers : {&scales_, &s_.lows, &s_.highs, &s_.values, &s_.reduced})
    numbers->resize(to);
  s_.moves.resize(to), s_.places.resize(to);
  rows_ = std::move(kept), s_.basis = std::move(basis), s_.weights = std::move(weights);
  rows_changed_ = true;
  work_ += 10 * to + 2 * entries_;
}

void Simplex::adopt_basis(const Simplex& other) {
  s_.basis = other.s_.basis, s_.places = other.s_.places, s_.weights = other.s_.weights;
  for (Index variable : s_.basis) set_move(variable, 0);
  for (Index variable = 0; variable < s_.places.size(); ++variable)
    s_.values[variable] = other.s_.moves[variable] < 0 ? s_.highs[variable] : s_.lows[variable];
  rows_changed_ = true;
  work_ += other.work_, iterations_ += other.iterations_;
}

double Simplex::objective() const {
  double sum = 0;
  for (const Entry& cost : true_costs_) sum += cost.value * s_.values[cost.index];
  return sum;
}

void Simplex::duals(std::vector<Entry>& multipliers) const {
  multipliers.clear();
  for (Index row = 0; row < rows(); ++row) {
    const double dual = -s_.reduced[columns_count_ + row];
    if (std::abs(dual) > kTiny)
      multipliers.push_back({row, dual * cost_scale_ / scales_[columns_count_ + row]});
  }
}

void Simplex::ray(std::vector<Entry>& multipliers) const {
  unscale(inverse_row_, ray_sign_, multipliers);
}

void Simplex::tableau_row(Index column, std::vector<Entry>& multipliers) {
  edge_.clear(), edge_.put(s_.places[column], 1);
  s_.factor.solve_transposed(edge_, Factor::kWeights, work_);
  unscale(edge_, scales_[column], multipliers);
}

void Simplex::unscale(const Vector& row, double factor, std::vector<Entry>& multipliers) const {
  multipliers.clear();
  for (Index i : row) {
    if (std::abs(row[i]) > kTiny)
      multipliers.push_back({i, row[i] * factor / scales_[columns_count_ + i]});
  }
}

void Simplex::save() {
  prepare();
  saved_ = s_;
  work_ += 3 * s_.places.size() + 8 * rows() + 3 * s_.factor.nonzeros();
}

void Simplex::restore() {
  s_ = saved_;
  shift_.clear();
  work_ += 3 * s_.places.size() + 8 * rows() + 3 * s_.factor.nonzeros();
}

void Simplex::set_move(Index variable, int8_t move) {
  s_.moves[variable] = move;
  if (is_slack(variable) || (move != 0) == (s_.movable_at[variable] != kNone)) return;
  if (move != 0) {
    s_.movable_at[variable] = Index(s_.movable.size());
    s_.movable.push_back(variable);
    s_.movable_entries += columns_[variable].size();
  } else {
    const Index at = s_.movable_at[variable], last = s_.movable.back();
    s_.movable[at] = last, s_.movable_at[last] = at;
    s_.movable.pop_back(), s_.movable_at[variable] = kNone;
    s_.movable_entries -= columns_[variable].size();
  }
}

// Where the reduced cost is as good as zero, the nearer bound disturbs least.
void Simplex::place_at_bound(Index variable) {
  const double low = s_.lows[variable], high = s_.highs[variable], cost = s_.reduced[variable];
  double& value = s_.values[variable];
  const bool at_low = std::abs(cost) > 20 * kDualTolerance ? cost > 0 : value - low <= high - value;
  value = at_low ? low : high;
  set_move(variable, low == high ? 0 : at_low ? 1 : -1);
}

void Simplex::add_column_to(Vector& vector, Index variable, double multiple) {
  if (is_slack(variable)) return vector.add(variable - columns_count_, multiple);
  for (const Entry& entry : columns_[variable]) vector.add(entry.index, multiple * entry.value);
  work_ += 4 + 2 * columns_[variable].size();
}

// A slack's reduced cost is minus its row's dual.
double Simplex::priced(Index column) const {
  double cost = costs_[column];
  for (const Entry& entry : columns_[column])
    cost += entry.value * s_.reduced[columns_count_ + entry.index];
  return cost;
}

void Simplex::prepare() {
  if (!rows_changed_) return apply_shift();
  rows_changed_ = false;
  transpose(rows_, columns_, columns_count_, 0, counts_);
  entries_ = s_.movable_entries = 0;
  for (Index row = 0; row < rows(); ++row) entries_ += rows_[row].size();
  for (Index column : s_.movable) s_.movable_entries += columns_[column].size();
  for (Vector* vector : {&shift_, &inverse_row_, &pivot_column_, &edge_}) vector->resize(rows());
  pivot_row_.resize(columns_count_);
  work_ += 5 * entries_ + 6 * s_.places.size();
  refactorise(), compute_duals(), compute_values();
}

void Simplex::refactorise() {
  const auto& rejected = elimination_.factorise(columns_, s_.basis, s_.factor, work_);
  spare_ = s_.weights;
  for (Index variable : rejected) s_.places[variable] = kNone;
  for (Index place = 0; place < rows(); ++place) {
    const Index variable = s_.basis[place], before = s_.places[variable];
    s_.weights[place] = before == kNone ? 1 : spare_[before];
    s_.places[variable] = place, s_.moves[variable] = 0;
  }
  s_.violated.clear(), s_.violations.assign(rows(), 0);
  if (!rejected.empty()) compute_duals(), compute_values();
  for (Index place = 0; place < rows(); ++place) note_violation(place);
}

// Variables may change sides, so `compute_values` must follow.
void Simplex::compute_duals() {
  edge_.clear();
  for (Index place = 0; place < rows(); ++place) {
    const Index variable = s_.basis[place];
    if (!is_slack(variable) && costs_[variable] != 0) edge_.put(place, costs_[variable]);
  }
  s_.factor.solve_transposed(edge_, Factor::kOther, work_);
  for (Index variable = Index(s_.places.size()); variable-- > 0;) {
    if (is_basic(variable)) {
      s_.reduced[variable] = 0;
      continue;
    }
    if (is_slack(variable))
      s_.reduced[variable] = -edge_[variable - columns_count_];
    else if (s_.lows[variable] < s_.highs[variable])
      s_.reduced[variable] = priced(variable);
    place_at_bound(variable);
  }
  work_ += 6 * s_.places.size() + s_.movable_entries;
}

void Simplex::compute_values() {
  shift_.clear();
  for (Index variable = 0; variable < s_.places.size(); ++variable) {
    if (is_basic(variable))
      s_.values[variable] = 0;
    else if (s_.values[variable] != 0)
      add_column_to(shift_, variable, s_.values[variable]);
  }
  s_.violated.clear(), s_.violations.assign(rows(), 0);
  apply_shift();
  for (Index place = 0; place < rows(); ++place) note_violation(place);
  work_ += 2 * s_.places.size() + 4 * rows();
}

void Simplex::apply_shift() {
  if (shift_.count() == 0) return;
  s_.factor.solve(shift_, Factor::kOther, work_);
  for (Index place : shift_) s_.values[s_.basis[place]] -= shift_[place], note_violation(place);
  work_ += 5 * shift_.count();
  shift_.clear();
}

}  // namespace ariane::lp
