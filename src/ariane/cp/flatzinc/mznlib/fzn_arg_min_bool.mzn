include "fzn_arg_max_bool.mzn";

predicate fzn_minimum_arg_bool(array[int] of var bool: xs, var int: first) =
  fzn_maximum_arg_bool(array1d(index_set(xs), [not x | x in xs]), first);
