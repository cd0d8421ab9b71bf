include "ariane.mzn";

predicate fzn_bin_packing_load(
  array[int] of var int: loads,
  array[int] of var int: bins,
  array[int] of int: weights
) =
  ariane_bin_packing(loads, ariane_first(index_set(loads)), bins, weights);
