% Automata: n days of shifts for five nurses, against their wishes as little as possible.
include "regular.mzn";
include "global_cardinality_low_up.mzn";
include "noise.mzn";

int: n;
% Shifts are day, night and off. At most three days of work or two nights in a row, and no day
% after a night.
array[1..6, 1..3] of int: next = [| 2, 3, 1 | 4, 5, 1 | 0, 6, 1 | 6, 6, 1 | 0, 6, 1 | 0, 0, 1 |];
array[1..n, 1..5] of var 1..3: shift;
var int: cost =
  sum(d in 1..n, p in 1..5)([noise(15 * d + 3 * p + s, 0, 9) | s in 1..3][shift[d, p]]);
constraint forall(p in 1..5)(regular(shift[.., p], 6, 3, next, 1, 1..6));
constraint forall(d in 1..n)(global_cardinality_low_up(shift[d, ..], 1..3, [2, 1, 1], [3, 1, 2]));
solve :: int_search(shift, input_order, indomain_min) minimize cost;
