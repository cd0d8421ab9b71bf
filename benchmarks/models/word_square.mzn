% Tables: a square whose rows and columns are all words of an invented language.
include "table.mzn";
include "noise.mzn";

int: n;
array[1..n, 1..5] of int: words = array2d(1..n, 1..5, [noise(k, 1, 20) | k in 1..5 * n]);
array[1..5, 1..5] of var 1..20: letter :: add_to_output;
constraint forall(i in 1..5)(table(letter[i, ..], words) /\ table(letter[.., i], words));
constraint letter[1, 2] < letter[2, 1];
solve :: int_search(letter, first_fail, indomain_min) satisfy;
