include "ariane.mzn";

predicate array_var_int_element2d_nonshifted(
  var int: i, var int: j, array[int, int] of var int: cells, var int: result
) =
  ariane_element_2d(
    i, j, ariane_first(index_set_1of2(cells)), ariane_first(index_set_2of2(cells)),
    card(index_set_2of2(cells)), array1d(cells), result
  );

predicate array_var_bool_element2d_nonshifted(
  var int: i, var int: j, array[int, int] of var bool: cells, var bool: result
) =
  array_var_int_element2d_nonshifted(
    i, j, arrayXd(cells, ariane_digits(array1d(cells))), bool2int(result)
  );

predicate array_var_set_element2d_nonshifted(
  var int: i, var int: j, array[int, int] of var set of int: cells, var set of int: result
) =
  let {
    array[int, int] of int: places = arrayXd(cells, [place | place in 1..length(cells)]);
  } in array_var_set_element(places[i, j], array1d(cells), result);

% Its floats are refused later, by name. Since 2.8.1 a predicate on a 2-D array must have a body.
predicate array_var_float_element2d_nonshifted(
  var int: i, var int: j, array[int, int] of var float: cells, var float: result
) =
  let {
    array[int, int] of int: places = arrayXd(cells, [place | place in 1..length(cells)]);
  } in array_var_float_element(places[i, j], array1d(cells), result);
