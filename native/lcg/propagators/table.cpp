// The xs are a row of a table. Two columns become clauses of supports, and more a compact table,
// which learns as well as literals for rows or a decision diagram do, and propagates much faster.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostPairs = 1 << 17;

// Each value of x needs one of its partners. If all values of y but one are partners, a binary
// clause excludes that one instead.
void supports(Engine& e, View x, View y, std::vector<std::pair<Int, Int>>& pairs) {
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  std::vector<Int> column;
  for (const auto& [_, value] : pairs) column.push_back(value);
  std::vector<Equality> partners;
  for (const auto [low, high] : set_of(std::move(column))) {
    for (Int value = low; value <= high; ++value) partners.push_back({value, e.equals(y, value)});
  }
  std::vector<Lit> allowed;
  for (size_t i = 0; i < pairs.size();) {
    const Int value = pairs[i].first;
    const Lit other_value = negated(e.equals(x, value));
    allowed = {other_value};
    for (; i < pairs.size() && pairs[i].first == value; ++i) {
      allowed.push_back(e.equals(y, pairs[i].second));
    }
    if (allowed.size() > partners.size()) continue;
    if (allowed.size() == partners.size() && partners.size() > 2) {
      size_t k = 0;
      while (k + 1 < allowed.size() && allowed[k + 1] == partners[k].lit) ++k;
      allowed = {other_value, negated(partners[k].lit)};
    }
    e.clause(allowed);
    if (e.tick(4 * allowed.size())) return;
  }
}

void binary_table(Engine& e, View x, View y, const std::vector<Int>& cells) {
  std::vector<std::pair<Int, Int>> pairs;
  for (size_t at = 0; at < cells.size(); at += 2) pairs.emplace_back(cells[at], cells[at + 1]);
  supports(e, x, y, pairs);
  for (auto& [a, b] : pairs) std::swap(a, b);
  supports(e, y, x, pairs);
}

// The width of the array whose cells are the last column, if the others count through its places.
std::optional<Int> array_width(size_t arity, std::span<const Int> cells) {
  if (cells.empty() || arity < 2 || arity > 3) return {};
  const Int size = Int(cells.size() / arity), last = cells[cells.size() - 2];
  if (last < 0 || size % (last + 1) != 0) return {};
  Int row = 0, column = 0;
  for (size_t at = 0; at < cells.size(); at += arity) {
    if (cells[at + arity - 2] != column || (arity == 3 ? cells[at] != row : row > 0)) return {};
    if (column++ == last) ++row, column = 0;
  }
  return last + 1;
}

const Encoding table_encoding("table", [](Loader& l, const flat::Constraint& c) {
  const Views xs = l.views(c.numbers(0));
  const std::vector<Int>& cells = l.model.tables[size_t(c.number(1))].cells;
  const size_t arity = xs.size();
  const std::optional<Int> width = array_width(arity, cells);
  if (!width) return table(l, xs, cells);
  l.engine.tick(cells.size() / 8);
  const auto cell = [&](Int at) { return l.engine.constant(cells[size_t(at + 1) * arity - 1]); };
  if (arity == 2) return element(l, cell, *width, xs[0], xs[1]);
  element_2d(l, cell, Int(cells.size() / 3) / *width, *width, xs[0], xs[1], xs[2]);
});

}  // namespace

void confine_to_columns(Loader& l, const Views& xs, std::span<const Int> cells) {
  for (size_t k = 0; k < xs.size(); ++k) {
    std::vector<Int> column;
    for (size_t at = k; at < cells.size(); at += xs.size()) column.push_back(cells[at]);
    l.member(xs[k], set_of(std::move(column)));
  }
}

void table(Loader& l, const Views& xs, std::span<const Int> cells) {
  Engine& e = l.engine;
  if (xs.empty()) return;
  // Each variable that is open keeps the column where it first stands.
  std::vector<Intervals> domains;
  std::vector<size_t> firsts, kept;
  std::map<uint32_t, size_t> seen;
  Views open;
  for (size_t k = 0; k < xs.size(); ++k) {
    domains.push_back(e.domain(xs[k]));
    firsts.push_back(e.fixed(xs[k]) ? k : seen.emplace(xs[k].variable(), k).first->second);
    if (!e.fixed(xs[k]) && firsts[k] == k) kept.push_back(k), open.push_back(xs[k]);
  }
  const auto fits = [&](const Int* row) {
    for (size_t k = 0; k < xs.size(); ++k) {
      if (!contains(domains[k], row[k])) return false;
      if (firsts[k] != k && xs[k].inner(row[k]) != xs[firsts[k]].inner(row[firsts[k]]))
        return false;
    }
    return true;
  };
  std::vector<Int> left;
  bool any = false;
  for (size_t at = 0; at < cells.size(); at += xs.size()) {
    if (!fits(&cells[at])) continue;
    any = true;
    for (const size_t k : kept) left.push_back(cells[at + k]);
  }
  if (!any) return e.refute();
  if (e.tick(cells.size() / xs.size() + 4 * left.size())) return;
  confine_to_columns(l, open, left);
  if (open.size() < 2 || e.refuted()) return;
  if (open.size() == 2 && left.size() <= 2 * kMostPairs) {
    return binary_table(e, open[0], open[1], left);
  }
  compact_table(l, open, left);
}

}  // namespace ariane::lcg
