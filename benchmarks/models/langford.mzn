% Channels: two each of 1 to n in a row, with k others between the two k's.
include "inverse.mzn";

int: n;
array[1..2 * n] of var 1..2 * n: place :: add_to_output;
array[1..2 * n] of var 1..2 * n: holds;
constraint inverse(place, holds);
constraint forall(k in 1..n)(place[n + k] = place[k] + k + 1) :: domain;
solve :: int_search(place, first_fail, indomain_min) satisfy;
