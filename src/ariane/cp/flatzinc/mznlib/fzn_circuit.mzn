include "ariane.mzn";

% In MiniZinc no position follows itself, not even the only one.
predicate fzn_circuit(array[int] of var int: successors) =
  length(successors) != 1 /\ ariane_circuit(successors, ariane_first(index_set(successors)));
