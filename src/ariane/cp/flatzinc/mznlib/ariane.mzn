% The constraints that ariane propagates itself. A flat array loses its index set, so `first` gives
% the number of its first position.

predicate ariane_all_different(array[int] of var int: xs);
predicate ariane_all_different_except(array[int] of var int: xs, set of int: excepted);
predicate ariane_n_values(array[int] of var int: xs, var int: total);
predicate ariane_precede(array[int] of var int: xs, array[int] of int: values);
predicate ariane_circuit(array[int] of var int: successors, int: first);
predicate ariane_subcircuit(array[int] of var int: successors, int: first);
predicate ariane_inverse(array[int] of var int: xs, int: first_x, array[int] of var int: ys, int: first_y);
predicate ariane_lex_less(array[int] of var int: xs, array[int] of var int: ys, bool: strict);
predicate ariane_count(array[int] of var int: xs, int: value, var int: total);
predicate ariane_cardinality(
  array[int] of var int: xs, array[int] of int: values, array[int] of var int: counts
);

% `cells` holds the rows end to end.
predicate ariane_table(array[int] of var int: xs, array[int] of int: cells);
predicate ariane_element_2d(
  var int: i, var int: j, int: first_i, int: first_j, int: width,
  array[int] of var int: cells, var int: result
);

% Each move is a state, a symbol and the next state. The automaton need not be deterministic.
predicate ariane_automaton(
  array[int] of var int: xs, array[int] of int: moves, int: start, set of int: accepting
);

predicate ariane_no_overlap(array[int] of var int: starts, array[int] of var int: durations);
predicate ariane_cumulative(
  array[int] of var int: starts, array[int] of var int: durations,
  array[int] of var int: demands, var int: capacity
);
predicate ariane_optional_no_overlap(
  array[int] of var int: starts, array[int] of var int: durations, array[int] of var bool: present
);
predicate ariane_optional_cumulative(
  array[int] of var int: starts, array[int] of var int: durations, array[int] of var bool: present,
  array[int] of var int: demands, var int: capacity
);
predicate ariane_no_overlap_2d(
  array[int] of var int: xs, array[int] of var int: widths,
  array[int] of var int: ys, array[int] of var int: heights, array[int] of var bool: present
);
predicate ariane_alternative(
  var int: start, var int: duration, var bool: is_present,
  array[int] of var int: starts, array[int] of var int: durations, array[int] of var bool: present
);
predicate ariane_bin_packing(
  array[int] of var int: loads, int: first, array[int] of var int: bins, array[int] of int: weights
);

function int: ariane_first(set of int: positions) =
  if card(positions) = 0 then 1 else min(positions) endif;

function array[int] of var int: ariane_digits(array[int] of var bool: truths) =
  [bool2int(truth) | truth in truths];

function var int: ariane_occurrences(array[int] of var int: xs, var int: value) :: promise_total =
  if is_fixed(value) then
    let { var 0..length(xs): total; constraint ariane_count(xs, fix(value), total) } in total
  else
    let { array[int] of var int: hits = [bool2int(x = value) | x in xs] } in
    ariane_occurrences(hits, 1)
  endif;

function array[int] of var int: ariane_values(array[int] of var opt int: xs) =
  [deopt(xs[i]) | i in index_set(xs)];

function array[int] of var bool: ariane_presences(array[int] of var opt int: xs) =
  [occurs(xs[i]) | i in index_set(xs)];

% MiniZinc's own definition allows negative sizes, which ariane_no_overlap_2d does not.
predicate ariane_rectangles_apart(
  array[int] of var int: xs, array[int] of var int: widths,
  array[int] of var int: ys, array[int] of var int: heights, array[int] of var bool: present
) =
  if forall(i in index_set(xs))(lb(widths[i]) >= 0 /\ lb(heights[i]) >= 0) then
    ariane_no_overlap_2d(xs, widths, ys, heights, present)
  else
    forall(i, j in index_set(xs) where i < j)(
      not present[i] \/ not present[j]
        \/ xs[i] + widths[i] <= xs[j] \/ xs[j] + widths[j] <= xs[i]
        \/ ys[i] + heights[i] <= ys[j] \/ ys[j] + heights[j] <= ys[i]
    )
  endif;
