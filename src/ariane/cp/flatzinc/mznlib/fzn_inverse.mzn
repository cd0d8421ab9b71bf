include "ariane.mzn";

predicate fzn_inverse(array[int] of var int: xs, array[int] of var int: ys) =
  ariane_inverse(xs, ariane_first(index_set(xs)), ys, ariane_first(index_set(ys)));
