// Violation-based local search. As in Feasibility Jump (Luteberget and Sartor, 2023), a decision
// jumps to the value that most lowers a weighted sum of violations, and a constraint that no move
// helps gets heavier. As in ViolationLS (Davies, Didier and Perron, 2024), a move that does not pay
// alone may be followed by moves that repair what it broke: swaps and ejection chains arise that
// way. The cost has a weight too, which grows while it is no better than the best.
#pragma once

#include "local/moves.hpp"

namespace ariane::local {

struct Style {
  uint32_t focus = 1;   // the violated nodes that one step looks at
  uint32_t chain = 1;   // the most moves in a compound move
  uint32_t starts = 1;  // the moves from which a step tries to make one
  uint32_t tenure = 0;  // for about so many moves, a decision that has changed is tabu
  bool walks = false;   // whether a local minimum is left by its least bad move
};

class Search {
 public:
  Search(Network network, uint64_t seed);
  Search(const Search&) = delete;

  // Gives every constraint its first weight again.
  void adopt(Style style);
  // Decisions take the values nearest to those given by variable, except for a
  // share `noise` of them, which take any. Throws flat::Stopped.
  void move_to(std::span<const Int> values, double noise, Stop& stop);
  // Seeks solutions that cost less than `limit`, each better than the last, for about `work` ticks.
  // With no limit, the cost is ignored until there is a solution. Returns whether it found any.
  bool run(uint64_t work, std::optional<Int> limit, Stop& stop);

  Int best(View x) const { return x.outer(best_[x.variable()]); }
  size_t violated() const { return network_.violated().size(); }
  uint64_t ticks() const;

 private:
  struct Scored {
    Move move;
    double growth;
  };

  bool costs_too_much() const { return limit_ && network_.cost() >= *limit_; }
  bool must_stop();
  void step();
  void choose_focus();
  void lower_cost();
  void rank(std::vector<Scored>& ranking);
  Move jump(Scored scored);
  bool try_chain(Move first);
  uint32_t most_violated(double& total);
  void make(Move move);
  void commit();
  void add_weight();
  void record();

  Network network_;
  Random random_;
  Moves moves_{network_, random_};
  Style style_;
  Stop* stop_ = nullptr;  // during `run`
  uint64_t charged_ = 0;
  double step_cost_;
  std::optional<Int> limit_;
  uint64_t clock_ = 0;  // counts moves

  std::vector<uint32_t> focus_;  // the violated nodes that this step works on; kNone is the cost
  std::vector<Scored> ranking_, repairs_;
  std::vector<Var> chain_;
  std::vector<uint64_t> tabu_until_, moved_at_;
  std::vector<uint64_t> seen_;  // by node
  uint64_t visit_ = 0;

  std::vector<Int> best_;
  std::vector<Var> changed_since_best_;  // the variables that `record` must copy
  std::vector<bool> is_changed_since_best_;
};

}  // namespace ariane::local
