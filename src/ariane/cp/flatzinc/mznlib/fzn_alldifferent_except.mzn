include "ariane.mzn";

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: excepted) =
  ariane_all_different_except(xs, excepted);
