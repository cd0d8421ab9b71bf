% Tables: a random problem of n variables, with constraints on four each.
include "table.mzn";
include "noise.mzn";

int: n;
array[1..n] of var 0..5: x :: add_to_output;
function array[int, int] of int: allowed(int: c) =
  let {
    array[int] of int: cells = [
      code div pow(6, place) mod 6
      | code in 0..1295 where noise(1296 * c + code, 0, 99) < 45, place in 0..3
    ];
  } in array2d(1..length(cells) div 4, 1..4, cells);
constraint forall(c in 1..9 * n div 4)(
  let { array[int] of int: order = arg_sort([noise(c * n + i, 0, 9999) | i in 1..n]) } in
  table([x[order[k]] | k in 1..4], allowed(c))
);
solve :: int_search(x, first_fail, indomain_min) satisfy;
