// Finds moves that may repair a violated node. A request to change a defined variable is passed
// down through its definition, at random, until it reaches a decision.
#pragma once

#include "local/network.hpp"

namespace ariane::local {

class Moves {
 public:
  Moves(Network& network, Random& random) : network_(network), random_(random) {}

  // Each adds about `count` new moves to `found`, or all that there are.
  void find_repairs(uint32_t node, size_t count);

  // The value of a decision's domain that is nearest to the target, on the target's side if it can.
  Int toward(Var x, Int target) const;
  Int any_value(Var x);

  std::vector<Move> found;

 private:
  struct Request {
    Var x;
    Target target;
  };

  void shift_sum(uint32_t node, Int change, size_t count);
  template <class Draw>
  void repeat(size_t count, Draw draw);
  bool follow(std::optional<Request> request);
  std::optional<Request> pass_down(Request request);
  std::optional<Request> ask(uint32_t node, Target wanted);
  std::optional<Request> any_term(uint32_t node, Int change);
  Request tight(Term term, Int change) const;
  bool has_room(Term term, Int change) const;
  Int change_to_satisfy(const Node& node, bool outside);

  Network& network_;
  Random& random_;
  std::vector<Term> movable_;
};

}  // namespace ariane::local
