#include "lp/factor.hpp"

#include <bit>

namespace ariane::lp {

// Visits only the pivots that become nonzero, by a bit for each rank. That gives the order which
// Gilbert and Peierls (1988) find by a search, at less cost.
template <bool kAscending, bool kDivides>
uint64_t Factor::sweep_marked(const Matrix& lines, const Order& order, Vector& x) {
  double* const values = x.values_.data();
  uint64_t* const marks = marks_.data();
  const Index* const ranks = order.ranks.data();
  const auto mark = [&](Index row) { marks[ranks[row] / 64] |= uint64_t{1} << ranks[row] % 64; };
  for (Index row : x) mark(row);
  const size_t words = (order.rows.size() + 63) / 64;
  uint64_t work = words / 2 + x.count_;
  size_t count = 0;
  for (size_t step = 0; step < words; ++step) {
    const size_t word = kAscending ? step : words - 1 - step;
    while (const uint64_t bits = marks[word]) {
      const int bit = kAscending ? std::countr_zero(bits) : 63 - std::countl_zero(bits);
      marks[word] = bits ^ uint64_t{1} << bit;
      const Index row = order.rows[64 * word + size_t(bit)];
      double value = values[row];
      if (std::abs(value) < kTiny) {
        values[row] = 0;
        continue;
      }
      if (kDivides) values[row] = value *= inverse_diagonal_[row];
      x.indices_[count++] = row;
      const Entries line = lines[row];
      for (const Entry& entry : line) values[entry.index] -= value * entry.value, mark(entry.index);
      work += 8 + 2 * line.size();
    }
  }
  x.count_ = count;
  return work;
}

template <bool kAscending, bool kDivides>
uint64_t Factor::sweep(const Matrix& lines, const Order& order, Vector& x, bool sparse) {
  if (sparse) return sweep_marked<kAscending, kDivides>(lines, order, x);
  double* const values = x.values_.data();
  const size_t size = order.rows.size();
  uint64_t work = size;
  size_t count = 0;
  for (size_t step = 0; step < size; ++step) {
    const Index row = order.rows[kAscending ? step : size - 1 - step];
    if (row == kNone) continue;
    double value = values[row];
    if (std::abs(value) < kTiny) {
      values[row] = 0;
      continue;
    }
    if (kDivides) values[row] = value *= inverse_diagonal_[row];
    x.indices_[count++] = row;
    const Entries line = lines[row];
    for (const Entry& entry : line) values[entry.index] -= value * entry.value;
    work += 8 + line.size();
  }
  x.count_ = count;
  return work;
}

bool Factor::expects_sparse(const Vector& x, double density) const {
  return std::max(double(x.count()), density) < 0.15 * double(inverse_diagonal_.size());
}

void Factor::copy(const Vector& x, std::vector<Entry>& to) {
  to.clear();
  for (Index i : x) {
    if (std::abs(x[i]) >= kTiny) to.push_back({i, x[i]});
  }
}

void Factor::solve(Vector& x, Use use, uint64_t& work) {
  double& density = densities_[0][use];
  if (has_lower_)
    work += sweep<true, false>(lower_columns_, lower_order_, x, expects_sparse(x, density / 2));
  for (size_t k = 0; k < eta_rows_.size(); ++k) {
    double sum = 0;
    for (Index at = eta_starts_[k]; at < eta_starts_[k + 1]; ++at)
      sum += etas_[at].value * x[etas_[at].index];
    if (sum != 0) x.add(eta_rows_[k], -sum);
  }
  if (use == kPivot) copy(x, spike_);
  const uint64_t etas = etas_.size() + 4 * eta_rows_.size();
  const uint64_t upper =
      sweep<false, true>(upper_columns_, upper_order_, x, expects_sparse(x, density));
  work += etas + upper;
  update_cost_ += etas + upper * growth_ / (nonzeros() + 1);
  density += 0.1 * (double(x.count()) - density);
}

void Factor::solve_transposed(Vector& x, Use use, uint64_t& work) {
  double& density = densities_[1][use];
  work += sweep<true, true>(upper_rows_, upper_order_, x, expects_sparse(x, density / 2));
  if (use == kPivot) copy(x, eliminated_);
  uint64_t etas = eta_rows_.size();
  for (size_t k = eta_rows_.size(); k-- > 0;) {
    const double value = x[eta_rows_[k]];
    if (std::abs(value) < kTiny) continue;
    for (Index at = eta_starts_[k]; at < eta_starts_[k + 1]; ++at)
      x.add(etas_[at].index, -value * etas_[at].value);
    etas += 2 * (eta_starts_[k + 1] - eta_starts_[k]);
  }
  work += etas, update_cost_ += etas;
  if (has_lower_)
    work += sweep<false, false>(lower_rows_, lower_order_, x, expects_sparse(x, density));
  density += 0.1 * (double(x.count()) - density);
}

void Factor::update(Index row, double pivot, uint64_t& work) {
  const double diagonal = 1 / inverse_diagonal_[row];
  for (const Entry& entry : upper_columns_[row]) {
    work += 4 + upper_rows_[entry.index].size() / 2;
    extract(upper_rows_, entry.index, row);
  }
  for (const Entry& entry : upper_rows_[row]) {
    work += 4 + upper_columns_[entry.index].size() / 2;
    extract(upper_columns_, entry.index, row);
  }
  upper_columns_.clear(row), upper_rows_.clear(row);

  upper_columns_.reserve(row, spike_.size());
  for (const Entry& entry : spike_) {
    if (entry.index == row) continue;
    upper_columns_.push(row, entry);
    upper_rows_.push(entry.index, {row, entry.value});
  }
  for (const Entry& entry : eliminated_) {
    if (entry.index != row) etas_.push_back({entry.index, -entry.value * diagonal});
  }
  eta_rows_.push_back(row), eta_starts_.push_back(Index(etas_.size()));
  inverse_diagonal_[row] /= pivot;
  growth_ += spike_.size();
  work += 8 * spike_.size() + 4 * eliminated_.size();

  upper_order_.rows[upper_order_.ranks[row]] = kNone;
  upper_order_.ranks[row] = Index(upper_order_.rows.size());
  upper_order_.rows.push_back(row);
  marks_.resize(upper_order_.rows.size() / 64 + 1);
}

}  // namespace ariane::lp
