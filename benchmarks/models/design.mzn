% Symmetry: triples on n points in which each pair meets twice, rows and columns ordered.
include "lex_lesseq.mzn";

int: n;
int: blocks = n * (n - 1) div 3;
array[1..n, 1..blocks] of var bool: on :: add_to_output;
constraint forall(p in 1..n)(sum(on[p, ..]) = n - 1);
constraint forall(b in 1..blocks)(sum(on[.., b]) = 3);
constraint forall(p, q in 1..n where p < q)(sum(b in 1..blocks)(on[p, b] /\ on[q, b]) = 2);
constraint forall(p in 2..n)(lex_lesseq(on[p, ..], on[p - 1, ..]));
constraint forall(b in 2..blocks)(lex_lesseq(on[.., b], on[.., b - 1]));
solve :: bool_search(on, input_order, indomain_max) satisfy;
