predicate gecode_regular(
  array[int] of var int: x, int: q, int: s, array[int] of int: d, int: q0, set of int: f
);
predicate fzn_regular(
  array[int] of var int: x, int: q, int: s, array[int, int] of int: d, int: q0, set of int: f
) =
  gecode_regular(x, q, s, array1d(d), q0, f);
