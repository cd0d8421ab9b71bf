// Bellman and Ford's relaxation, on a graph with a node for each variable and one for its negation.
// A loop among the arcs that last improved each node has a negative length (Tarjan, 1981).
#include "fd/cycles.hpp"

namespace ariane::fd {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

// to ≤ from + length.
struct Arc {
  uint32_t from, to;
  Wide length;
};

std::vector<Arc> arcs_of(const Store& store) {
  std::vector<Precedence> precedences;
  for (uint32_t id = 0; id < store.propagator_count(); ++id) {
    if (!store.entailed(id)) store.propagator(id).precedences(store, precedences);
  }
  std::vector<Arc> arcs;
  for (const auto& [x, y, gap] : precedences) {
    if (magnitude(gap) > Wide{kLargest} * 4) continue;  // so that no distance can overflow
    const Wide length = gap + y.offset - x.offset;
    arcs.push_back({y.literal, x.literal, length});
    arcs.push_back({(-x).literal, (-y).literal, length});
  }
  return arcs;
}

bool has_loop(const std::vector<uint32_t>& parents) {
  std::vector<uint32_t> first_visitor(parents.size(), kNone);
  for (uint32_t start = 0; start < parents.size(); ++start) {
    uint32_t node = start;
    for (; node != kNone && first_visitor[node] == kNone; node = parents[node]) {
      first_visitor[node] = start;
    }
    if (node != kNone && first_visitor[node] == start) return true;
  }
  return false;
}

}  // namespace

bool has_impossible_cycle(Store& store, uint64_t effort) {
  const std::vector<Arc> arcs = arcs_of(store);
  if (arcs.empty()) return false;
  std::vector<Wide> distances(2 * size_t{store.variable_count()}, 0);
  std::vector<uint32_t> parents(distances.size(), kNone);
  const uint64_t pass = arcs.size() + parents.size();
  for (uint64_t spent = 0; spent < effort && !store.tick(Int(pass)); spent += pass) {
    bool improved = false;
    for (const auto& [from, to, length] : arcs) {
      if (distances[from] + length >= distances[to]) continue;
      distances[to] = distances[from] + length;
      parents[to] = from;
      improved = true;
    }
    if (!improved) return false;
    if (has_loop(parents)) return true;
  }
  return false;
}

}  // namespace ariane::fd
