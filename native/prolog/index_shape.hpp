// Hash keys for clause heads and calls, which reach inside compound terms.
//
// A shape names places in the arguments: "the first argument", "the second of at/2 in the first",
// "all of the third". A head and a call that have no variable at those places can unify only if
// their keys are equal. A survey of the clauses finds the shapes that suit a call.
#pragma once

#include <vector>

#include "prolog/term.hpp"

namespace ariane::prolog {

// The arguments of a term on the heap, or in the record that starts at `base`.
struct Arguments {
  const Word* cells;
  Word base = 0;

  Word operator[](size_t i) const {
    return !base ? deref(cells[i]) : is_pointer(cells[i]) ? cells[i] + base : cells[i];
  }
  Arguments of(Word compound) const { return {arguments(compound), base}; }
};

// Terms may be shared or cyclic, so each walk below enters at most `room` compound terms.

// Whether two heads have different functors or constants at some place.
bool clash(Arguments left, Arguments right, size_t arity, size_t room);

struct Shape {
  // In preorder: the `inner` places that follow lie within this one, if it has the `functor`.
  struct Place {
    size_t argument, inner;
    Word functor;
    bool is_whole;

    bool operator==(const Place&) const = default;
  };

  // 0 if it meets a variable. If no `room` is left, the key covers only what came before.
  Word key(Arguments head, size_t& room) const;

  std::vector<Place> places;
};

// For each place that a call has bound, counts the clauses that have a variable there.
class Survey {
 public:
  Survey(Arguments call, size_t arity, size_t room);

  void add(Arguments head) { count(head, arity_, 0, nodes_.size()); }
  // The places at which at most `tolerated` clauses have a variable.
  Shape shape(size_t tolerated) const;

 private:
  struct Node {
    size_t argument, end;
    Word term;
    // The clauses that have a variable here, and those that have one here or further in.
    size_t variables = 0, open = 0;
  };

  void add_node(size_t argument, Word term, size_t last);
  bool count(Arguments head, size_t arity, size_t first, size_t end);
  void add_places(Shape& shape, size_t tolerated, size_t first, size_t end) const;

  size_t arity_, room_;
  std::vector<Node> nodes_;
};

}  // namespace ariane::prolog
