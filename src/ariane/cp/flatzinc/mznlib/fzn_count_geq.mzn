include "ariane.mzn";

predicate fzn_count_geq(array[int] of var int: xs, var int: value, var int: bound) =
  bound >= ariane_occurrences(xs, value);
