include "ariane.mzn";

predicate fzn_regular_nfa(
  array[int] of var int: xs,
  int: states,
  int: symbols,
  array[int, int] of set of int: next,
  int: start,
  set of int: accepting
) =
  let {
    array[int] of int: moves = [
      [state, symbol, target][part]
      | state in 1..states, symbol in 1..symbols, target in next[state, symbol], part in 1..3
    ];
  } in ariane_automaton(xs, moves, start, accepting);
