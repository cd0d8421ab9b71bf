% Routing: one van, n customers with time windows, back as early as possible.
include "all_different.mzn";
include "noise.mzn";

int: n;
array[1..n, 1..n] of int: drive =
  array2d(1..n, 1..n, [if i = j then 0 else noise(i * n + j, 5, 40) endif | i, j in 1..n]);
array[1..n] of int: opens = [noise(900 + i, 0, 12 * n) | i in 1..n];
array[1..n] of var 1..n: visit;
array[1..n] of var 0..40 * n: time;
var int: cost = time[n];
constraint all_different(visit) /\ visit[1] = 1 /\ time[1] = 0;
constraint forall(k in 2..n)(
  time[k] = max(time[k - 1] + drive[visit[k - 1], visit[k]], opens[visit[k]]) /\
  time[k] <= opens[visit[k]] + 8 * n
);
solve :: int_search(visit, input_order, indomain_min) minimize cost;
