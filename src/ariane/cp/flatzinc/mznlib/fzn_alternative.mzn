include "ariane.mzn";

predicate fzn_alternative(
  var opt int: start, var int: duration,
  array[int] of var opt int: starts, array[int] of var int: durations
) =
  (absent(start) -> duration = 0) /\
  ariane_alternative(
    deopt(start), duration, occurs(start), ariane_values(starts), durations, ariane_presences(starts)
  );
