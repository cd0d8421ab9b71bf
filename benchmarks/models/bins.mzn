% Packing: n items in six bins, with the fullest as light as possible.
include "bin_packing_load.mzn";
include "noise.mzn";

int: n;
array[1..n] of int: weight = reverse(sort([noise(i, 100, 999) | i in 1..n]));
array[1..n] of var 1..6: bin;
array[1..6] of var 0..sum(weight): load;
var int: cost = max(load);
constraint bin_packing_load(load, bin, weight);
constraint forall(i in 1..6)(bin[i] <= i);
solve :: int_search(bin, input_order, indomain_min) minimize cost;
