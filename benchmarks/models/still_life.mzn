% Reified logic: the densest pattern of n by n cells that the game of Life leaves alone.

int: n;
array[0..n + 1, 0..n + 1] of var 0..1: live;
var int: cost = sum(live);
constraint forall(i, j in 0..n + 1)(
  let {
    var int: around = sum(k in max(i - 1, 0)..min(i + 1, n + 1), l in max(j - 1, 0)..min(j + 1, n + 1)
      where k != i \/ l != j)(live[k, l]);
  } in
  (i in 1..n /\ j in 1..n \/ live[i, j] = 0) /\
  (around = 3 -> live[i, j] = 1) /\ (live[i, j] = 1 -> around in 2..3)
);
solve :: int_search(live, input_order, indomain_max) maximize cost;
