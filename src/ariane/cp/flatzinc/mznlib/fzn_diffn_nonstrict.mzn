include "ariane.mzn";

% A rectangle of no area may lie inside another.
predicate fzn_diffn_nonstrict(
  array[int] of var int: xs, array[int] of var int: ys,
  array[int] of var int: widths, array[int] of var int: heights
) =
  ariane_rectangles_apart(
    array1d(xs), array1d(widths), array1d(ys), array1d(heights),
    [widths[i] != 0 /\ heights[i] != 0 | i in index_set(xs)]
  );
