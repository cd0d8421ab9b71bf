include "ariane.mzn";

predicate fzn_count_lt(array[int] of var int: xs, var int: value, var int: bound) =
  bound < ariane_occurrences(xs, value);
