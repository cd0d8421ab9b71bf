% Differences: the shortest ruler of n marks on which no distance occurs twice.
include "all_different.mzn";

int: n;
array[1..n] of var 0..n * n: mark;
var int: cost = mark[n];
constraint mark[1] = 0 /\ forall(i in 2..n)(mark[i - 1] < mark[i]);
constraint all_different([mark[j] - mark[i] | i, j in 1..n where i < j]) :: bounds;
constraint mark[2] - mark[1] < mark[n] - mark[n - 1];
solve :: int_search(mark, input_order, indomain_min) minimize cost;
