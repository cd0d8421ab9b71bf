% Scheduling by reified logic: n jobs on three machines, in any order.
include "noise.mzn";

int: n;
array[1..n, 1..3] of int: takes = array2d(1..n, 1..3, [noise(k, 1, 50) | k in 1..3 * n]);
array[1..n, 1..3] of var 0..sum(takes): start;
var 0..sum(takes): cost;
predicate before(int: i, int: j, int: k, int: l) = start[i, j] + takes[i, j] <= start[k, l];
test rivals(int: i, int: j, int: k, int: l) = (i = k /\ j < l) \/ (j = l /\ i < k);
array[int] of var bool: order =
  [before(i, j, k, l) | i, k in 1..n, j, l in 1..3 where rivals(i, j, k, l)];
constraint forall(i, k in 1..n, j, l in 1..3 where rivals(i, j, k, l))(
  before(i, j, k, l) xor before(k, l, i, j)
);
constraint forall(i in 1..n, j in 1..3)(start[i, j] + takes[i, j] <= cost);
solve :: seq_search([
  bool_search(order, input_order, indomain_max),
  int_search([cost] ++ array1d(start), input_order, indomain_min)
]) minimize cost;
