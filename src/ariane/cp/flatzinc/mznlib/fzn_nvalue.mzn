include "ariane.mzn";

predicate fzn_nvalue(var int: total, array[int] of var int: xs) =
  ariane_n_values(xs, total);
