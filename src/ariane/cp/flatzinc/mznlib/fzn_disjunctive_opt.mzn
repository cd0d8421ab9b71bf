include "ariane.mzn";

% A task that takes no time may lie inside another.
predicate fzn_disjunctive_opt(array[int] of var opt int: starts, array[int] of var int: durations) =
  ariane_optional_no_overlap(
    ariane_values(starts), durations, [occurs(starts[i]) /\ durations[i] != 0 | i in index_set(starts)]
  );
