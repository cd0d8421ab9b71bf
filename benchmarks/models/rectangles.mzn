% Packing: n rectangles in the lowest strip of width 12.
include "diffn.mzn";
include "noise.mzn";

int: n;
array[1..n] of int: w = reverse(sort([noise(i, 2, 7) | i in 1..n]));
array[1..n] of int: h = [noise(50 + i, 2, 7) | i in 1..n];
array[1..n] of var 0..12: x;
array[1..n] of var 0..sum(h): y;
var 0..sum(h): cost;
constraint forall(i in 1..n)(x[i] + w[i] <= 12 /\ y[i] + h[i] <= cost);
constraint diffn(x, y, w, h);
solve :: int_search([[x[i], y[i]][k] | i in 1..n, k in 1..2] ++ [cost], input_order, indomain_min)
  minimize cost;
