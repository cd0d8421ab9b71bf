predicate gecode_schedule_unary(array[int] of var int: s, array[int] of int: d);
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  gecode_schedule_unary(s, fix(d));
