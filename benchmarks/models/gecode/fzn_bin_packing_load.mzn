predicate gecode_bin_packing_load(
  array[int] of var int: load, array[int] of var int: bin, array[int] of int: w, int: first
);
predicate fzn_bin_packing_load(
  array[int] of var int: load, array[int] of var int: bin, array[int] of int: w
) =
  gecode_bin_packing_load(load, bin, w, min(index_set(load)));
