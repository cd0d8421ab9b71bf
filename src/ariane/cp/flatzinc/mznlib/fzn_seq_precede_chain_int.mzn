include "ariane.mzn";

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) =
  forall(x in xs)(x <= length(xs)) /\ ariane_precede(xs, [value | value in 1..length(xs)]);
