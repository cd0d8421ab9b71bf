% Packing: the most valuable choice of n items under five capacities.
include "noise.mzn";

int: n;
array[1..n] of var 0..1: take;
var int: cost = sum(i in 1..n)(noise(i, 20, 99) * take[i]);
constraint forall(r in 1..5)(sum(i in 1..n)(noise(100 * r + i, 10, 60) * take[i]) <= 15 * n);
solve :: int_search(take, input_order, indomain_max) maximize cost;
