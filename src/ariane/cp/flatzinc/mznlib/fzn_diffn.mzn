include "ariane.mzn";

predicate fzn_diffn(
  array[int] of var int: xs, array[int] of var int: ys,
  array[int] of var int: widths, array[int] of var int: heights
) =
  ariane_rectangles_apart(
    array1d(xs), array1d(widths), array1d(ys), array1d(heights), [true | i in index_set(xs)]
  );
