include "ariane.mzn";

% The nodes are the states of an automaton, which starts at the root and accepts at node 0.
predicate fzn_mdd(
  array[int] of var int: xs,
  int: nodes,
  array[int] of int: level,
  int: edges,
  array[int] of int: from,
  array[int] of set of int: label,
  array[int] of int: to
) =
  let {
    array[int] of int: moves = [
      [from[edge], symbol, to[edge]][part] | edge in 1..edges, symbol in label[edge], part in 1..3
    ];
  } in ariane_automaton(xs, moves, 1, {0});
