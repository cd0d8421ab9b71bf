#include "kernels/queens.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

#include "common/cpu.hpp"

namespace ariane::queens {

namespace {

struct Column {
  int index;
  uint32_t allowed;
};

// The columns that leave a choice, without the squares that the other columns' queens attack.
// None if a column has no square left.
std::optional<std::vector<Column>> open_columns(const std::vector<uint32_t>& rows) {
  const int n = static_cast<int>(rows.size());
  std::vector<Column> columns;
  for (int column = 0; column < n; ++column) {
    uint32_t allowed = rows[column];
    for (int other = 0; other < n; ++other) {
      const uint32_t queen = rows[other];
      if (other == column || !std::has_single_bit(queen)) continue;
      const int distance = std::abs(other - column);
      allowed &= ~(queen | queen << distance | queen >> distance);
    }
    if (allowed == 0) return std::nullopt;
    if (!std::has_single_bit(rows[column])) columns.push_back({column, allowed});
  }
  return columns;
}

Lookahead lookahead_at(const std::vector<Column>& columns, size_t depth) {
  Lookahead ahead{};
  for (size_t k = 0; k < kLookahead; ++k) {
    const Column& column = columns[std::min(depth + 1 + k, columns.size() - 1)];
    ahead.distance[k] = static_cast<uint32_t>(column.index - columns[depth].index);
    ahead.allowed[k] = column.allowed;
  }
  return ahead;
}

}  // namespace

void advance_portable(Pool& pool, size_t count, const Lookahead& columns, Pool& next) {
  const Lookahead ahead = columns;  // a copy, which the stores below cannot alias
  const size_t end = pool.size;
  size_t kept = end - count, children_end = next.size;
  for (size_t i = kept; i < end; ++i) {
    uint32_t taken = pool.taken[i], rising = pool.rising[i], falling = pool.falling[i];
    const uint32_t rest = pool.untried[i] & (pool.untried[i] - 1);
    const uint32_t queen = pool.untried[i] ^ rest;
    pool.taken[kept] = taken;
    pool.rising[kept] = rising;
    pool.falling[kept] = falling;
    pool.untried[kept] = rest;
    kept += rest != 0;

    taken |= queen, rising |= queen, falling |= queen;
    const auto safe = [&](size_t k) {
      const uint32_t distance = ahead.distance[k];
      return ahead.allowed[k] & ~(taken | rising << distance | falling >> distance);
    };
    next.taken[children_end] = taken;
    next.rising[children_end] = rising << ahead.distance[0];
    next.falling[children_end] = falling >> ahead.distance[0];
    next.untried[children_end] = safe(0);
    uint32_t least = safe(0);
    for (size_t k = 1; k < kLookahead; ++k) least = std::min(least, safe(k));
    children_end += least != 0;
  }
  pool.size = kept;
  next.size = children_end;
}

Counter::Counter(Stop& stop) : advance_(advance_portable), stop_(stop) {
#if ARIANE_X86
  if (has_avx2()) advance_ = advance_avx2;
#endif
}

uint64_t Counter::completions(const std::vector<uint32_t>& rows, uint64_t enough) {
  const auto open = open_columns(rows);
  if (!open) return 0;
  const std::vector<Column>& columns = *open;
  if (columns.size() <= 1) return 1;  // one row is left for one column, and it is safe

  std::vector<Lookahead> steps;
  for (size_t depth = 0; depth + 1 < columns.size(); ++depth) {
    steps.push_back(lookahead_at(columns, depth));
  }
  if (pools_.size() < columns.size()) pools_.resize(columns.size());
  for (Pool& pool : pools_) pool.size = 0;
  Pool& root = pools_[0];
  root.taken[0] = root.rising[0] = root.falling[0] = 0;
  root.untried[0] = columns[0].allowed;
  root.size = 1;
  return sweep(steps, enough);
}

// Always advances the deepest pool that holds a full batch, which bounds every pool; when there is
// none, the shallowest that holds anything.
uint64_t Counter::sweep(const std::vector<Lookahead>& steps, uint64_t enough) {
  uint64_t found = 0;
  size_t shallowest = 0, depth = 0;
  while (shallowest < steps.size() && found < enough) {
    Pool &pool = pools_[depth], &next = pools_[depth + 1];
    const size_t count =
        static_cast<size_t>(std::min<uint64_t>({pool.size, kBatch, stop_.node_limit - nodes_}));
    if (count == 0 || stop_.tick(static_cast<int64_t>(count / kLanes + 1))) {
      stopped_ = true;
      break;
    }
    const size_t before = next.size;
    advance_(pool, count, steps[depth], next);
    nodes_ += count;
    failures_ += count - (next.size - before);

    if (depth + 1 == steps.size()) {  // one row is left for the last column, and it is safe
      found += next.size;
      next.size = 0;
    }
    ++depth;
    while (depth > shallowest && pools_[depth].size < kBatch) --depth;
    while (shallowest < steps.size() && pools_[shallowest].size == 0) ++shallowest;
    depth = std::max(depth, shallowest);
  }
  return found;
}

}  // namespace ariane::queens
