predicate bool_clause_reif(array[int] of var bool: x, array[int] of var bool: y, var bool: b);
predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);
