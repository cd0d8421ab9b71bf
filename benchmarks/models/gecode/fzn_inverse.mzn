predicate inverse_offsets(array[int] of var int: x, int: i, array[int] of var int: y, int: j);
predicate fzn_inverse(array[int] of var int: x, array[int] of var int: y) =
  inverse_offsets(x, min(index_set(x)), y, min(index_set(y)));
