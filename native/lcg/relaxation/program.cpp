#include "lcg/relaxation/program.hpp"

#include <cmath>
#include <numeric>

namespace ariane::lcg::relaxation {

using fd::magnitude;

namespace {

constexpr Wide kLargestActivity = Wide{1} << 60;
constexpr size_t kMostRowEntries = size_t{1} << 21;

std::pair<Wide, Wide> activities(const Entries& entries, const std::vector<Range>& ranges) {
  Wide least = 0, most = 0;
  for (const auto [column, coefficient] : entries) {
    const Range range = ranges[column];
    least += Wide{coefficient} * (coefficient > 0 ? range.low : range.high);
    most += Wide{coefficient} * (coefficient > 0 ? range.high : range.low);
  }
  return {least, most};
}

// Coefficient tightening of Σ entries ≤ limit, which can be violated by `excess` at most. One step
// of a column with a larger coefficient satisfies the row, so that coefficient can shrink to
// `excess`.
void tighten(Entries& entries, Wide& limit, Wide excess, const std::vector<Range>& ranges) {
  for (auto& [column, coefficient] : entries) {
    if (magnitude(coefficient) <= excess) continue;
    const Int smaller = Int(coefficient > 0 ? excess : -excess);
    limit -=
        Wide{coefficient - smaller} * (coefficient > 0 ? ranges[column].high : ranges[column].low);
    coefficient = smaller;
  }
}

Row impossible_row() { return {{}, -1, -1, false, false, 1, 1}; }

}  // namespace

Column Program::add_column(Source source, Range range) {
  const Column column = Column(columns());
  sources.push_back(source), roots.push_back(range);
  accumulator_.resize(columns());
  if (source.is_auxiliary()) return column;
  std::vector<Column>& known = source.side == kNoSide ? by_boolean_ : by_integer_;
  const size_t variable = source.side == kNoSide ? cdcl::var_of(source.lit) : source.side >> 1;
  if (variable >= known.size()) known.resize(2 * variable + 1, kNoColumn);
  return known[variable] = column;
}

std::optional<Row> Program::make_row(const Sum& sum, Wide low, Wide high) {
  if (sum.too_large || magnitude(sum.constant) > kNoLimit / 4) return std::nullopt;
  return make_row(sum.entries, low - sum.constant, high - sum.constant);
}

std::optional<Row> Program::make_row(std::span<const Entry> given, Wide low, Wide high) {
  if (given.size() > kMostRowEntries) return std::nullopt;
  bool fits = true;
  for (const auto [column, coefficient] : given) {
    const Range range = roots[column];
    fits &= std::max(-range.low, range.high) <= kLargestBound &&
            magnitude(coefficient) <= kLargestCoefficient;
    if (!fits) break;
    if (range.low < range.high)
      accumulator_.add(column, coefficient);
    else
      low -= Wide{coefficient} * range.low, high -= Wide{coefficient} * range.low;
  }
  Row row;
  row.entries.reserve(given.size());
  accumulator_.move_to(row.entries);
  if (!fits) return std::nullopt;

  auto [least, most] = activities(row.entries, roots);
  if (low <= least && most <= high) return std::nullopt;
  if (low > most || high < least) return impossible_row();
  if (most <= high) {
    for (Entry& entry : row.entries) entry.coefficient = -entry.coefficient;
    std::tie(low, high, least, most) = std::tuple(-high, -low, -most, -least);
  }
  row.binds_low = low > least;
  if (!row.binds_low) tighten(row.entries, high, most - high, roots);

  Int divisor = 0;
  for (size_t i = 0; i < row.entries.size() && divisor != 1; ++i)
    divisor = std::gcd(divisor, row.entries[i].coefficient);
  for (Entry& entry : row.entries) {
    if (divisor > 1) entry.coefficient /= divisor;
    row.largest = std::max(row.largest, magnitude(entry.coefficient));
    row.norm += double(entry.coefficient) * double(entry.coefficient);
  }
  row.norm = std::sqrt(row.norm);
  std::tie(least, most) = activities(row.entries, roots);
  if (std::max(-least, most) > kLargestActivity || row.largest > kLargestCoefficient)
    return std::nullopt;
  row.low = Int(row.binds_low ? fd::ceil_div(low, divisor) : least);
  row.high = Int(fd::floor_div(high, divisor));
  if (row.low > row.high) return impossible_row();
  return row;
}

}  // namespace ariane::lcg::relaxation
