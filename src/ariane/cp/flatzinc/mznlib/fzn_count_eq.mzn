include "ariane.mzn";

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: total) =
  if is_fixed(value) then
    ariane_count(xs, fix(value), total)
  else
    total = ariane_occurrences(xs, value)
  endif;
