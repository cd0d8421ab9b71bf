include "ariane.mzn";

predicate fzn_value_precede_int(int: first, int: second, array[int] of var int: xs) =
  ariane_precede(xs, [first, second]);
