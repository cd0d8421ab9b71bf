predicate bool_clause_reif(
  array[int] of var bool: true_ones, array[int] of var bool: false_ones, var bool: truth
);
predicate array_int_maximum(var int: result, array[int] of var int: xs);
predicate array_int_minimum(var int: result, array[int] of var int: xs);

% Passed on, to be refused by name.
predicate array_float_maximum(var float: result, array[int] of var float: xs);
predicate array_float_minimum(var float: result, array[int] of var float: xs);
