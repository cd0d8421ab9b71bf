% Scheduling: n jobs, each passing over every machine in an order of its own.
include "disjunctive.mzn";
include "noise.mzn";

int: n;
int: m = 6;
array[1..n, 1..m] of int: takes = array2d(1..n, 1..m, [noise(k, 1, 30) | k in 1..n * m]);
array[1..n, 1..m] of int: step = array2d(1..n, 1..m,
  [k | j in 1..n, k in arg_sort([noise(500 + j * m + k, 0, 999) | k in 1..m])]);
array[1..n, 1..m] of var 0..sum(takes): start;
var 0..sum(takes): cost;
constraint forall(j in 1..n, k in 1..m)(
  start[j, k] + takes[j, k] <= if k < m then start[j, k + 1] else cost endif
);
constraint forall(on in 1..m)(
  disjunctive([start[j, step[j, on]] | j in 1..n], [takes[j, step[j, on]] | j in 1..n])
);
array[int] of var bool: before = [
  start[i, step[i, on]] + takes[i, step[i, on]] <= start[j, step[j, on]]
  | on in 1..m, i, j in 1..n where i < j
];
constraint forall(on in 1..m, i, j in 1..n where i < j)(
  start[i, step[i, on]] + takes[i, step[i, on]] <= start[j, step[j, on]] xor
  start[j, step[j, on]] + takes[j, step[j, on]] <= start[i, step[i, on]]
);
solve :: seq_search([
  bool_search(before, input_order, indomain_max),
  int_search([cost] ++ array1d(start), input_order, indomain_min)
]) minimize cost;
