% Elements: which of eight warehouses to open, and which serves each of n shops.
include "count.mzn";
include "noise.mzn";

int: n;
array[1..n] of var 1..8: supplier;
array[1..8] of var bool: open;
array[1..n] of var int: haul = [[noise(8 * s + w, 1, 99) | w in 1..8][supplier[s]] | s in 1..n];
var int: cost = sum(haul) + 60 * sum(open);
constraint forall(s in 1..n)(open[supplier[s]]);
constraint forall(w in 1..8)(count(supplier, w) <= 1 + n div 5);
solve :: seq_search([
  int_search(haul, max_regret, indomain_min),
  int_search(supplier, input_order, indomain_min),
  bool_search(open, input_order, indomain_min)
]) minimize cost;
