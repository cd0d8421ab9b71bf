% Quadratic assignment: n workshops on a grid of sites, with the least carrying.
include "all_different.mzn";
include "noise.mzn";

int: n;
array[1..n, 1..n] of int: distance = array2d(1..n, 1..n,
  [abs(i div 3 - j div 3) + abs(i mod 3 - j mod 3) | i, j in 0..n - 1]);
array[1..n] of var 1..n: site;
var int: cost = sum(i, j in 1..n where i < j)(
  max(0, noise(i * n + j, -4, 9)) * distance[site[i], site[j]]
);
constraint all_different(site);
solve :: int_search(site, first_fail, indomain_min) minimize cost;
