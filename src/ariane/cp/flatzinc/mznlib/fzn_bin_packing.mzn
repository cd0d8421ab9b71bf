include "ariane.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bins, array[int] of int: weights) =
  if length(bins) = 0 then true else
    let { array[lb_array(bins)..ub_array(bins)] of var 0..capacity: loads } in
    ariane_bin_packing(loads, lb_array(bins), bins, weights)
  endif;
