include "ariane.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: xs,
  array[int] of int: values,
  array[int] of int: least,
  array[int] of int: most
) =
  let {
    array[index_set(values)] of var 0..length(xs): counts;
    constraint forall(i in index_set(values))(least[i] <= counts[i] /\ counts[i] <= most[i]);
  } in ariane_cardinality(xs, values, counts);
