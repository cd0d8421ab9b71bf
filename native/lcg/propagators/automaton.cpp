// The xs lead an automaton from its start to an accepting state. It is unrolled into a decision
// diagram; a huge one becomes a chain of tables.
#include "lcg/propagators/diagram.hpp"
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr size_t kMostMoves = 1 << 18;

struct Transition {
  Int from, letter, to;
};

void automaton(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views xs = l.views(c.numbers(0));
  const flat::Numbers numbers = c.numbers(1);
  std::vector<Transition> transitions;
  for (size_t at = 0; at < numbers.size(); at += 3) {
    transitions.push_back({numbers[at], numbers[at + 1], numbers[at + 2]});
  }
  std::ranges::sort(transitions, {}, &Transition::from);

  // Forwards: the states that can be reached before each letter.
  std::vector<std::vector<Int>> states{{c.number(2)}};
  const auto each_move = [&](size_t i, auto visit) {
    const Intervals letters = e.domain(xs[i]);
    for (uint32_t s = 0; s < states[i].size(); ++s) {
      for (const Transition t :
           std::ranges::equal_range(transitions, states[i][s], {}, &Transition::from)) {
        if (contains(letters, t.letter)) visit(s, t);
      }
    }
  };
  for (size_t i = 0; i < xs.size(); ++i) {
    std::vector<Int> next;
    each_move(i, [&](uint32_t, Transition t) { next.push_back(t.to); });
    if (e.tick(8 * next.size())) return;
    std::ranges::sort(next);
    states.emplace_back(next.begin(), std::ranges::unique(next).begin());
  }

  // Backwards: those that can reach acceptance, merged where their futures are the same.
  const Intervals accepting = c.domain(3);
  std::vector<uint32_t> nodes;
  for (const Int state : states.back())
    nodes.push_back(contains(accepting, state) ? 0 : Diagram::kDead);
  Diagram diagram;
  for (size_t i = xs.size(); i--;) {
    std::vector<Diagram::Move> moves;
    const std::vector<Int>& next = states[i + 1];
    each_move(i, [&](uint32_t from, Transition t) {
      const uint32_t to = nodes[size_t(std::ranges::lower_bound(next, t.to) - next.begin())];
      if (to != Diagram::kDead) moves.push_back({from, to, t.letter});
    });
    if (e.tick(8 * moves.size())) return;
    nodes = diagram.prepend(xs[i], std::move(moves), states[i].size());
  }
  if (nodes[0] == Diagram::kDead) return e.refute();
  diagram.size() <= kMostMoves ? diagram.post(l) : diagram.post_as_tables(l);
}

const Encoding automaton_encoding("automaton", automaton);

}  // namespace
}  // namespace ariane::lcg
