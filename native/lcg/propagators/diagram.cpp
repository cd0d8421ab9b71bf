#include "lcg/propagators/diagram.hpp"

#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

using Move = Diagram::Move;
using Moves = std::span<const Move>;

template <class Key>
std::vector<Moves> runs(Moves moves, Key key) {
  std::vector<Moves> found;
  for (size_t first = 0, last = 0; first < moves.size(); first = last) {
    while (last < moves.size() && key(moves[last]) == key(moves[first])) ++last;
    found.push_back(moves.subspan(first, last - first));
  }
  return found;
}

// Returns the literals of the next layer's nodes. An arc is all the moves between two nodes. Where
// it is the only way out of a node, into one, or to take a value, it shares that literal.
std::vector<Lit> post_layer(Loader& l, const Diagram::Layer& layer, const std::vector<Lit>& sources,
                            size_t width) {
  Engine& e = l.engine;
  std::vector<Int> values;
  for (const Move move : layer.moves) values.push_back(move.value);
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  l.member(layer.x, set_of(values));
  const auto rank = [&](Move m) {
    return std::ranges::lower_bound(values, m.value) - values.begin();
  };

  const std::vector<Moves> arcs = runs(layer.moves, [](Move m) { return std::pair(m.from, m.to); });
  std::vector<size_t> exits(sources.size()), uses(values.size());
  for (const Moves arc : arcs) ++exits[arc[0].from];
  for (const Move move : layer.moves) ++uses[rank(move)];

  std::vector<std::vector<Lit>> leaving(sources.size()), entering(width), taking(values.size());
  std::vector<Lit> clause;
  for (const Moves arc : arcs) {
    const Move first = arc[0];
    const bool is_value = arc.size() == 1 && uses[rank(first)] == 1;
    const Lit lit = exits[first.from] == 1 ? sources[first.from]
                    : is_value             ? e.equals(layer.x, first.value)
                                           : e.boolean();
    leaving[first.from].push_back(lit), entering[first.to].push_back(lit);
    for (const Move move : arc) taking[rank(move)].push_back(lit);
    if (arc.size() == values.size()) continue;
    clause = {negated(lit)};
    for (const Move move : arc) clause.push_back(e.equals(layer.x, move.value));
    e.clause(clause);
  }

  const auto support = [&](Lit lit, std::vector<Lit>& ways) {
    ways.push_back(negated(lit));
    e.clause(ways);
  };
  const auto define = [&](Lit node, std::vector<Lit>& ways) {
    if (ways.size() == 1 && ways[0] == node) return;
    for (const Lit way : ways) e.clause({negated(way), node});
    support(node, ways);
  };
  for (size_t v = 0; v < values.size(); ++v) {
    if (uses[v] < arcs.size()) support(e.equals(layer.x, values[v]), taking[v]);
  }
  for (size_t node = 0; node < sources.size(); ++node) define(sources[node], leaving[node]);
  std::vector<Lit> targets;
  for (std::vector<Lit>& ways : entering) {
    targets.push_back(width == 1 ? kTrueLit : ways.size() == 1 ? ways[0] : e.boolean());
    define(targets.back(), ways);
  }
  return targets;
}

}  // namespace

std::vector<uint32_t> Diagram::prepend(View x, std::vector<Move> moves, size_t states) {
  std::ranges::sort(moves);
  moves.erase(std::ranges::unique(moves).begin(), moves.end());
  std::vector<Moves> futures = runs(moves, [](Move m) { return m.from; });
  const auto less = [](Moves a, Moves b) {
    const auto onward = [](Move m) { return std::pair(m.to, m.value); };
    return std::ranges::lexicographical_compare(a, b, {}, onward, onward);
  };
  std::ranges::sort(futures, less);

  Layer& layer = layers_.emplace_back(Layer{x, {}, 0});
  std::vector<uint32_t> nodes(states, kDead);
  for (size_t i = 0; i < futures.size(); ++i) {
    if (i == 0 || less(futures[i - 1], futures[i])) {
      for (const Move move : futures[i]) layer.moves.push_back({layer.nodes, move.to, move.value});
      ++layer.nodes;
    }
    nodes[futures[i][0].from] = layer.nodes - 1;
  }
  size_ += layer.moves.size();
  return nodes;
}

void Diagram::post(Loader& l) const {
  std::vector<Lit> nodes{kTrueLit};
  for (size_t i = layers_.size(); i-- && !l.engine.tick(16 * layers_[i].moves.size());) {
    nodes = post_layer(l, layers_[i], nodes, i ? layers_[i - 1].nodes : 1);
  }
}

void Diagram::post_as_tables(Loader& l) const {
  View from = l.engine.constant(0);
  for (size_t i = layers_.size(); i-- && !l.engine.must_stop();) {
    const View to = l.engine.integer({{0, i ? layers_[i - 1].nodes - 1 : 0}});
    std::vector<Int> cells;
    for (const Move m : layers_[i].moves) cells.insert(cells.end(), {m.from, m.value, m.to});
    const Views xs{from, layers_[i].x, to};
    confine_to_columns(l, xs, cells), compact_table(l, xs, cells);
    from = to;
  }
}

}  // namespace ariane::lcg
