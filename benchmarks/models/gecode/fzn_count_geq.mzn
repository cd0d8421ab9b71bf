predicate verbatim_count(array[int] of var int: x, var int: y, var int: c);
predicate fzn_count_geq(array[int] of var int: x, var int: y, var int: c) =
  let { var 0..length(x): found } in verbatim_count(x, y, found) /\ c >= found;
