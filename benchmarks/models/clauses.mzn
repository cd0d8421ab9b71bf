% Reified logic: break as few as possible of 6n clauses on n Booleans.
include "noise.mzn";

int: n;
array[1..n] of var bool: x;
var int: cost = sum(c in 1..6 * n)(
  forall(k in 1..3)(x[noise(3 * c + k, 1, n)] = (noise(9000 + 3 * c + k, 0, 1) = 1))
);
solve :: bool_search(x, input_order, indomain_min) minimize cost;
