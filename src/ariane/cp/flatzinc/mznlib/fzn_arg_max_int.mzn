predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: first) =
  let { var int: top = max(xs) } in
  first in index_set(xs) /\
  forall(i in index_set(xs))((first = i -> xs[i] >= top) /\ (xs[i] >= top -> first <= i));
