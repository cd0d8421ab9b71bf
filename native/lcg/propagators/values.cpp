// Listing the values of variables, and their equality literals.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

Intervals::const_iterator first_reaching(const Intervals& set, Int value) {
  return std::ranges::partition_point(set, [=](fd::Interval i) { return i.high < value; });
}

}  // namespace

Intervals complement(const Intervals& set) {
  Intervals rest;
  Int low = -fd::kInfinity;
  for (const fd::Interval piece : set) {
    if (low < piece.low) rest.push_back({low, piece.low - 1});
    low = piece.high + 1;
  }
  if (low < fd::kInfinity) rest.push_back({low, fd::kInfinity});
  return rest;
}

bool contains(const Intervals& set, Int value) {
  const auto found = first_reaching(set, value);
  return found != set.end() && found->low <= value;
}

Intervals set_of(std::vector<Int> values) {
  Intervals set;
  if (values.empty()) return set;
  const auto [low, high] = std::ranges::minmax(values);
  if (fd::distance(low, high) < values.size()) {  // as in a table's column: no need to sort
    std::vector<uint8_t> present(size_t(high - low + 1));
    for (const Int value : values) present[size_t(value - low)] = true;
    for (Int value = low; value <= high; ++value) {
      if (present[size_t(value - low)]) fd::extend(set, {value, value});
    }
    return set;
  }
  std::ranges::sort(values);
  for (const Int value : values) fd::extend(set, {value, value});
  return set;
}

std::vector<Int> values_of(const Engine& e, View x, Int low, Int high) {
  std::vector<Int> values;
  for (const fd::Interval piece : e.domain(x)) {
    for (Int v = std::max(piece.low, low); v <= std::min(piece.high, high); ++v) {
      values.push_back(v);
    }
  }
  return values;
}

std::vector<Equality> equalities(Engine& e, View x) {
  std::vector<Equality> all;
  for (const Int value : values_of(e, x)) all.push_back({value, e.equals(x, value)});
  e.tick(all.size());
  return all;
}

std::vector<ValueLiterals> literals_by_value(Engine& e, const Views& xs, const Intervals& wanted) {
  std::vector<Equality> all;
  for (const View x : xs) {
    const size_t before = all.size();
    for (const auto [low, high] : e.domain(x)) {
      for (auto at = first_reaching(wanted, low); at != wanted.end() && at->low <= high; ++at) {
        for (Int v = std::max(low, at->low); v <= std::min(high, at->high); ++v) {
          all.push_back({v, e.equals(x, v)});
        }
      }
    }
    if (e.tick(4 * (all.size() - before))) return {};
  }
  std::ranges::stable_sort(all, {}, &Equality::value);
  std::vector<ValueLiterals> groups;
  for (const auto [value, lit] : all) {
    if (groups.empty() || groups.back().value != value) groups.push_back({value, {}});
    groups.back().lits.push_back(lit);
  }
  return groups;
}

uint64_t total_size(const Engine& e, const Views& xs) {
  uint64_t total = 0;
  for (const View x : xs) total += std::min(e.size(x), uint64_t{1} << 32);
  return total;
}

void explain_value(const Engine& e, View x, Atoms& reason) {
  const Lit lit = e.find_equals(x, e.min(x));
  if (lit != kNoLit && e.is_true(lit)) return reason.push_back(lit);
  reason.push_back(e.min_atom(x)), reason.push_back(e.max_atom(x));
}

}  // namespace ariane::lcg
