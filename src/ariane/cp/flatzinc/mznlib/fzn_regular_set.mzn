include "ariane.mzn";

predicate fzn_regular_set(
  array[int] of var int: xs,
  int: states,
  set of int: symbols,
  array[int, int] of int: next,
  int: start,
  set of int: accepting
) =
  let {
    array[int] of int: moves = [
      [state, symbol, next[state, symbol]][part]
      | state in 1..states, symbol in symbols where next[state, symbol] > 0, part in 1..3
    ];
  } in ariane_automaton(xs, moves, start, accepting);

% The standard library's file of this name has this overload, and its other files call it.
predicate fzn_regular(
  array[int] of var int: xs,
  int: states,
  set of int: symbols,
  array[int, int] of int: next,
  int: start,
  set of int: accepting
) =
  fzn_regular_set(xs, states, symbols, next, start, accepting);
