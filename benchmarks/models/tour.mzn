% Routing: the shortest round trip through n towns.
include "circuit.mzn";
include "noise.mzn";

int: n;
array[1..n] of int: x = [noise(i, 0, 99) | i in 1..n];
array[1..n] of int: y = [noise(100 + i, 0, 99) | i in 1..n];
array[1..n, 1..n] of int: length =
  array2d(1..n, 1..n, [abs(x[i] - x[j]) + abs(y[i] - y[j]) | i, j in 1..n]);
array[1..n] of var 1..n: next;
array[1..n] of var int: leg = [length[i, next[i]] | i in 1..n];
var int: cost = sum(leg);
constraint circuit(next);
solve :: seq_search([
  int_search(leg, max_regret, indomain_min), int_search(next, input_order, indomain_min)
]) minimize cost;
