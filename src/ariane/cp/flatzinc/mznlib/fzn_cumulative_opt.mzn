include "ariane.mzn";

predicate fzn_cumulative_opt(
  array[int] of var opt int: starts,
  array[int] of var int: durations,
  array[int] of var int: demands,
  var int: capacity
) =
  ariane_optional_cumulative(
    ariane_values(starts), durations, ariane_presences(starts), demands, capacity
  );
