% Products: n signs whose correlations with their own shifts have the least energy.

int: n;
array[1..n] of var {-1, 1}: sign;
var int: cost = sum(k in 1..n - 1)(
  let { var k - n..n - k: c = sum(i in 1..n - k)(sign[i] * sign[i + k]) } in c * c
);
constraint sign[1] = 1;
solve :: int_search(sign, input_order, indomain_min) minimize cost;
