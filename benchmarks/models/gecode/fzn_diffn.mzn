predicate gecode_nooverlap(
  array[int] of var int: x, array[int] of var int: w,
  array[int] of var int: y, array[int] of var int: h
);
predicate fzn_diffn(
  array[int] of var int: x, array[int] of var int: y,
  array[int] of var int: w, array[int] of var int: h
) =
  gecode_nooverlap(x, w, y, h);
