include "ariane.mzn";

predicate fzn_lex_lesseq_bool(array[int] of var bool: xs, array[int] of var bool: ys) =
  ariane_lex_less(ariane_digits(xs), ariane_digits(ys), false);
