include "ariane.mzn";
include "fzn_regular_set.mzn";

predicate fzn_regular(
  array[int] of var int: xs,
  int: states,
  int: symbols,
  array[int, int] of int: next,
  int: start,
  set of int: accepting
) =
  fzn_regular_set(xs, states, 1..symbols, next, start, accepting);
