% Scheduling: n tasks with precedences share three resources.
include "cumulative.mzn";
include "noise.mzn";

int: n;
array[1..n] of int: takes = [noise(i, 1, 8) | i in 1..n];
array[1..n] of var 0..sum(takes): start;
var 0..sum(takes): cost;
constraint forall(i, j in 1..n where i < j /\ noise(i * n + j, 0, 6) = 0)(
  start[i] + takes[i] <= start[j]
);
constraint forall(i in 1..n)(start[i] + takes[i] <= cost);
constraint forall(r in 1..3)(
  cumulative(start, takes, [noise(1000 * r + i, 0, 6) | i in 1..n], 10)
);
solve :: int_search(start ++ [cost], smallest, indomain_min) minimize cost;
