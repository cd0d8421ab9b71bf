include "ariane.mzn";

predicate fzn_subcircuit(array[int] of var int: successors) =
  ariane_subcircuit(successors, ariane_first(index_set(successors)));
