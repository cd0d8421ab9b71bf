include "ariane.mzn";

predicate fzn_disjunctive_strict_opt(
  array[int] of var opt int: starts, array[int] of var int: durations
) =
  ariane_optional_no_overlap(ariane_values(starts), durations, ariane_presences(starts));
