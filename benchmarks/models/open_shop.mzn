% Scheduling by reified logic: n jobs on n machines, in any order.
include "noise.mzn";

int: n;
array[1..n, 1..n] of int: takes = array2d(1..n, 1..n, [noise(k, 1, 20) | k in 1..n * n]);
array[1..n, 1..n] of var 0..sum(takes): start;
var 0..sum(takes): cost :: add_to_output;
predicate apart(int: i, int: j, int: k, int: l) =
  start[i, j] + takes[i, j] <= start[k, l] \/ start[k, l] + takes[k, l] <= start[i, j];
constraint forall(i, j, k in 1..n where j < k)(apart(i, j, i, k) /\ apart(j, i, k, i));
constraint forall(i, j in 1..n)(start[i, j] + takes[i, j] <= cost);
solve :: int_search(array1d(start) ++ [cost], smallest, indomain_min) minimize cost;
