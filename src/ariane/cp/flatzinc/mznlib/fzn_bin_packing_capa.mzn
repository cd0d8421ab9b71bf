include "ariane.mzn";

predicate fzn_bin_packing_capa(
  array[int] of int: capacities,
  array[int] of var int: bins,
  array[int] of int: weights
) =
  let {
    array[index_set(capacities)] of var 0..sum(weights): loads;
    constraint forall(bin in index_set(loads))(loads[bin] <= capacities[bin]);
  } in ariane_bin_packing(loads, ariane_first(index_set(loads)), bins, weights);
