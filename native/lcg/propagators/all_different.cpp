// No two of the xs are equal, save to an excepted value. Each value is taken at most once, and in a
// permutation exactly once. Wide domains get no literals: see sparse_all_different.cpp.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostLiterals = 1 << 18, kSmallDomain = 48;
constexpr Int kValueStrength = 0, kAutoStrength = 3;

// Literals pay where values are scarce, or where other constraints have them anyway.
bool wants_literals(const Engine& e, const Views& open, size_t size) {
  const uint64_t values = total_size(e, open);
  return values <= kMostLiterals &&
         (values <= open.size() * std::max<uint64_t>(kSmallDomain, size + size / 4) ||
          std::ranges::all_of(open, [&](View x) { return is_enumerated(e, x); }));
}

void all_different(Loader& l, const Views& xs, const Intervals& excepted, Int strength) {
  Engine& e = l.engine;
  Views open;
  std::vector<Int> taken;
  for (const View x : xs) {
    if (!e.fixed(x)) {
      open.push_back(x);
    } else if (!contains(excepted, e.min(x))) {
      taken.push_back(e.min(x));
    }
  }
  std::ranges::sort(taken);
  if (std::ranges::adjacent_find(taken) != taken.end()) return e.refute();
  std::ranges::sort(open);
  for (size_t i = 1; i < open.size(); ++i) {
    if (open[i] == open[i - 1]) l.member(open[i], excepted);
  }
  if (open.empty() || e.refuted()) return;

  const bool sparse = !wants_literals(e, open, xs.size());
  if (open.size() > 3 && strength != kValueStrength) {
    hall_intervals(l, xs, sparse || strength != kAutoStrength);
  }
  if (sparse) return sparse_all_different(l, xs, excepted);
  const Intervals used = set_of(std::move(taken)), unused = complement(used);
  if (!used.empty()) {
    for (const View x : open) l.member(x, unused);
  }
  Intervals closed = excepted;
  closed.insert(closed.end(), used.begin(), used.end());
  const std::vector<ValueLiterals> groups =
      literals_by_value(e, open, complement(fd::united(std::move(closed))));
  if (e.must_stop()) return;
  if (excepted.empty() && groups.size() < open.size()) return e.refute();
  for (const ValueLiterals& group : groups) {
    e.at_most_one(group.lits);
    if (excepted.empty() && groups.size() == open.size()) e.clause(group.lits);
  }
}

const Encoding all_different_encoding("all_different", [](Loader& l, const flat::Constraint& c) {
  all_different(l, l.views(c.numbers(0)), {}, c.number(1));
});

const Encoding except_encoding("all_different_except", [](Loader& l, const flat::Constraint& c) {
  all_different(l, l.views(c.numbers(0)), c.domain(1), kValueStrength);
});

}  // namespace
}  // namespace ariane::lcg
