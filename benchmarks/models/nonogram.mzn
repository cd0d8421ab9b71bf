% Automata: the pictures of n by n cells that have the clues of a random one.
include "regular.mzn";
include "noise.mzn";

int: n;
array[1..n, 1..n] of bool: drawn = array2d(1..n, 1..n, [noise(k, 0, 99) < 42 | k in 1..n * n]);
array[1..n, 1..n] of var 1..2: cell :: add_to_output;
predicate like(array[int] of var int: line, array[int] of bool: model) =
  let {
    % The line with each run of blanks cut to one, and a blank at both ends.
    array[int] of bool: padded = [false] ++ model ++ [false];
    array[int] of bool: runs =
      [padded[i] | i in 1..n + 2 where i = 1 \/ padded[i] \/ padded[max(i - 1, 1)]];
    int: last = length(runs);
  } in regular(line, last, 2, array2d(1..last, 1..2, [
    if q < last /\ runs[min(q + 1, last)] = inked then q + 1
    elseif not inked /\ not runs[q] then q
    else 0 endif
    | q in 1..last, inked in [false, true]
  ]), 1, max(last - 1, 1)..last);
constraint forall(i in 1..n)(like(cell[i, ..], drawn[i, ..]) /\ like(cell[.., i], drawn[.., i]));
solve :: int_search(cell, input_order, indomain_max) satisfy;
