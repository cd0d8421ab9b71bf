include "ariane.mzn";

% One table for each step ties its cost to its move.
predicate fzn_cost_regular(
  array[int] of var int: xs,
  int: states,
  int: symbols,
  array[int, int] of int: next,
  int: start,
  set of int: accepting,
  array[int, int] of int: cost,
  var int: total
) =
  let {
    array[int] of var int: word = array1d(xs);
    array[int] of int: moves = [
      [state, symbol, next[state, symbol], cost[state, symbol]][part]
      | state in 1..states, symbol in 1..symbols where next[state, symbol] > 0, part in 1..4
    ];
    array[0..length(word)] of var 1..states: reached;
    array[index_set(word)] of var array2set(array1d(cost)): paid;
  } in
  reached[0] = start /\ reached[length(word)] in accepting /\ total = sum(paid) /\
  forall(i in index_set(word))(ariane_table([reached[i - 1], word[i], reached[i], paid[i]], moves));
