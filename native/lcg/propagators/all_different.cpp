// No two of the xs are equal, save to an excepted value. Each value is taken at most once, and in a
// permutation exactly once. Wide domains get no literals: see sparse_all_different.cpp.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostLiterals = 1 << 18;
constexpr Int kValueStrength = 0;

// Returns how many of the xs are open.
size_t all_different(Loader& l, const Views& xs, const Intervals& excepted) {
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
  if (std::ranges::adjacent_find(taken) != taken.end()) return e.refute(), 0;
  std::ranges::sort(open);
  for (size_t i = 1; i < open.size(); ++i) {
    if (open[i] == open[i - 1]) l.member(open[i], excepted);
  }
  if (open.empty() || e.refuted()) return 0;

  const uint64_t size = total_size(e, open);
  const bool enumerated = std::ranges::all_of(open, [&](View x) { return is_enumerated(e, x); });
  if (size > kMostLiterals || (!enumerated && size > open.size() * (64 + 8 * xs.size()))) {
    return sparse_all_different(l, xs, excepted), open.size();
  }
  const Intervals used = set_of(std::move(taken)), unused = complement(used);
  if (!used.empty()) {
    for (const View x : open) l.member(x, unused);
  }
  Intervals closed = excepted;
  closed.insert(closed.end(), used.begin(), used.end());
  const std::vector<Takers> groups = takers(e, open, complement(fd::united(std::move(closed))));
  if (e.must_stop()) return 0;
  if (excepted.empty() && groups.size() < open.size()) return e.refute(), 0;
  for (const Takers& group : groups) {
    e.at_most_one(group.lits);
    if (excepted.empty() && groups.size() == open.size()) e.clause(group.lits);
  }
  return open.size();
}

const Encoding encoding("all_different", [](Loader& l, const flat::Constraint& c) {
  const Views xs = l.views(c.numbers(0));
  if (all_different(l, xs, {}) > 3 && c.number(1) != kValueStrength) hall_intervals(l, xs);
});

const Encoding except_encoding("all_different_except", [](Loader& l, const flat::Constraint& c) {
  all_different(l, l.views(c.numbers(0)), c.domain(1));
});

}  // namespace
}  // namespace ariane::lcg
