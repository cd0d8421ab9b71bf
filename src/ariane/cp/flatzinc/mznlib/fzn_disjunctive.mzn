include "ariane.mzn";

% A task that takes no time may lie inside another.
predicate fzn_disjunctive(array[int] of var int: starts, array[int] of var int: durations) =
  ariane_cumulative(starts, durations, [1 | start in starts], 1);
