% Repeatable data for the models: a number in `low..high` for each `key`.
function int: noise(int: key, int: low, int: high) =
  let { int: a = (key * 7919 + 104729) mod 32749; int: b = (a * a + 12345 * a) mod 65521 } in
  low + (b * b div 7) mod 65519 mod (high - low + 1);
