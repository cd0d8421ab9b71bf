include "ariane.mzn";
include "fzn_table_int.mzn";

predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: rows) =
  fzn_table_int(ariane_digits(xs), arrayXd(rows, [bool2int(cell) | cell in rows]));
