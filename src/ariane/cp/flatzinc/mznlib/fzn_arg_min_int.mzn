predicate fzn_minimum_arg_int(array[int] of var int: xs, var int: first) =
  let { var int: bottom = min(xs) } in
  first in index_set(xs) /\
  forall(i in index_set(xs))((first = i -> xs[i] <= bottom) /\ (xs[i] <= bottom -> first <= i));
