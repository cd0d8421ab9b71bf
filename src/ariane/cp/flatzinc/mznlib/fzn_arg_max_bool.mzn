predicate fzn_maximum_arg_bool(array[int] of var bool: xs, var int: first) =
  first in index_set(xs) /\
  let { var bool: top = exists(xs) } in
  forall(i in index_set(xs))(
    (first = i /\ top -> xs[i]) /\ (xs[i] -> first <= i)
  ) /\ (top \/ first = min(index_set(xs)));
