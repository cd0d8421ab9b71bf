#include "lcg/propagation_guided.hpp"

#include "common/random.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostProbes = 12;  // each looks at all the handles

void try_value(Engine& engine, const Target& x, Int value) {
  while (!x.fixed(engine) && x.min(engine) <= value && value <= x.max(engine)) {
    engine.decide(x.toward(engine, value));
    if (engine.propagate() != Engine::Outcome::kFixpoint) return;
  }
}

}  // namespace

std::vector<Handle> propagation_guided(Solver& solver, std::span<const Handle> handles,
                                       std::span<const Int> values, size_t size, uint64_t seed) {
  Engine& engine = solver.engine;
  Random random(seed);
  solver.search.reset();
  std::vector<Target> targets;
  for (Handle x : handles) targets.push_back(solver.target(x));
  if (engine.propagate() != Engine::Outcome::kFixpoint) return {};

  struct Candidate {
    size_t at;
    double size, narrowing;
  };
  // The chosen handles move to the front. A tiny random score breaks ties.
  std::vector<Candidate> all;
  for (size_t at = 0; at < targets.size(); ++at)
    if (!targets[at].fixed(engine))
      all.push_back({at, double(targets[at].size(engine)), double(random.below(1 << 30)) * 1e-15});
  size = std::min(size, all.size());
  size_t members = 0;
  for (size_t batch = 1; members < size && !engine.tick(4 * all.size());) {
    const size_t first = members;
    members = std::min(size, members + batch);
    const auto narrows_more = [](const Candidate& a, const Candidate& b) {
      return std::pair(a.narrowing, a.at) > std::pair(b.narrowing, b.at);
    };
    std::partial_sort(all.begin() + ptrdiff_t(first), all.begin() + ptrdiff_t(members), all.end(),
                      narrows_more);
    if (members == size) break;
    // A Boolean is probed with true, which usually propagates more than its value in the solution.
    const size_t at = all[first + random.below(members - first)].at;
    const Target& x = targets[at];
    try_value(engine, x, x.size(engine) == 2 ? x.max(engine) : values[at]);
    for (Candidate& other : std::span(all).subspan(members))
      other.narrowing += 1 - double(targets[other.at].size(engine)) / other.size;
    engine.backtrack(0);
    batch = 1 + size / kMostProbes;
  }
  std::vector<Handle> linked;
  for (size_t i = 0; i < members; ++i) linked.push_back(handles[all[i].at]);
  return linked;
}

}  // namespace ariane::lcg
