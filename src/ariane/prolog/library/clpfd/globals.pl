% Global constraints. Each has a native propagator, and a decomposition into relations that takes
% over when an integer is too large for the store.

% post_global(+Goal, +Native)
post_global(Goal, Native) :-
    (   '$fd_small'(Goal)
    ->  call(Native),
        keep(global(Goal), Goal)
    ;   decomposition(Goal)
    ).

decomposition(all_different(Xs)) :- each_pair(Xs, #\=).
decomposition(all_distinct(Xs)) :- each_pair(Xs, #\=).
decomposition(element(Index, Xs, Value)) :- foldl(selects(Index, Value), Xs, 1, _).
decomposition(tuples_in(Tuples, Rows)) :- truth(tuples_in(Tuples, Rows), 1).
decomposition(global_cardinality(Xs, Pairs)) :- maplist(occurs(Xs), Pairs).
decomposition(circuit(_)).
decomposition(lex_chain([Xs, Ys])) :- lex_formula(Xs, Ys, Formula), truth(Formula, 1).
decomposition(serialized(Starts, Durations)) :-
    maplist(span, Starts, Durations, Spans),
    each_pair(Spans, in_turn).
decomposition(cumulative(Tasks, [limit(Limit)])) :- maplist(fits_at_start(Tasks, Limit), Tasks).

each_pair([], _).
each_pair([X|Xs], Goal) :- maplist(call(Goal, X), Xs), each_pair(Xs, Goal).

all_different(Xs) :-
    (   '$fd_operands'(Xs)
    ->  '$fd_all_different'(Xs, global(all_different(Xs)))
    ;   need_operands(Xs), decomposition(all_different(Xs))
    ).

all_distinct(Xs) :-
    (   '$fd_operands'(Xs)
    ->  '$fd_all_distinct'(Xs, global(all_distinct(Xs)))
    ;   need_operands(Xs), decomposition(all_distinct(Xs))
    ).

element(Index, Xs, Value) :-
    need_operands(Xs),
    need_operand(Value),
    length(Xs, Length),
    Index in 1..Length,
    (   integer(Index)
    ->  nth1(Index, Xs, X),
        Value #= X
    ;   post_global(element(Index, Xs, Value), '$fd_element'(Index, Xs, Value))
    ).

selects(Index, Value, X, Position, Next) :-
    Index #= Position #==> Value #= X,
    Next is Position + 1.

tuples_in(Tuples, Rows) :-
    need_table(Tuples, Rows),
    (   Tuples = [First|_],
        length(First, Arity),
        Arity > 0,
        maplist(has_length(Arity), Tuples),
        maplist(has_length(Arity), Rows),
        '$fd_small'(Tuples-Rows)
    ->  '$fd_table'(Tuples, Arity, Rows),
        maplist(attach_tuple(Rows), Tuples)
    ;   decomposition(tuples_in(Tuples, Rows))
    ).

need_table(Tuples, Rows) :-
    need_list(Tuples),
    maplist(need_operands, Tuples),
    need_list(Rows),
    maplist(need_integers, Rows).

has_length(Length, List) :- length(List, Length).

attach_tuple(Rows, Tuple) :- keep(global(tuples_in([Tuple], Rows)), Tuple).

row_formula(Rows, Tuple, Formula) :-
    convlist(equal_rows(Tuple), Rows, Formulas),
    joined(#\/, Formulas, 0, Formula).

equal_rows(Xs, Ys, Formula) :- maplist(equation, Xs, Ys, Parts), joined(#/\, Parts, 1, Formula).

equation(X, Y, X #= Y).

global_cardinality(Xs, Pairs) :- global_cardinality(Xs, Pairs, []).

global_cardinality(Xs, Pairs, Options) :-
    need_operands(Xs),
    need_list(Pairs),
    need_list(Options),
    maplist(key_count, Pairs, Keys, Counts),
    (   sort(Keys, Distinct), same_length(Keys, Distinct)
    ->  true
    ;   raise(domain_error(gcc_unique_key_pairs, Pairs))
    ),
    length(Xs, Length),
    Counts ins 0..Length,
    values_set(Keys, Set),
    restrict(Xs, Set),
    added(Counts, 0, Total),
    '$fd_linear'(#=, Total, Length, 1, _),
    post_global(global_cardinality(Xs, Pairs), '$fd_cardinality'(Xs, Keys, Counts)),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  need_list(Matrix),
        maplist(cost_of(Keys), Xs, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   true
    ).

key_count(Pair, Key, Count) :-
    need_bound(Pair),
    (   Pair = Key-Count
    ->  need_integer(Key), need_operand(Count)
    ;   raise(domain_error(gcc_pair, Pair))
    ).

cost_of(Keys, X, Row, Cost) :- element(Position, Keys, X), element(Position, Row, Cost).

occurs(Xs, Key-Count) :- maplist(equal_truth(Key), Xs, Truths), sum(Truths, #=, Count).

equal_truth(Key, X, Truth) :- truth(X #= Key, Truth).

circuit(Successors) :-
    need_operands(Successors),
    length(Successors, Length),
    Successors ins 1..Length,
    (   Length =< 1
    ->  true
    ;   post_global(circuit(Successors), '$fd_circuit'(Successors))
    ).

lex_chain(Lists) :-
    need_list(Lists),
    maplist(need_operands, Lists),
    each_neighbours(Lists, lex_at_most).

lex_at_most(Xs, Ys) :-
    same_length(Xs, Ys),
    post_global(lex_chain([Xs, Ys]), '$fd_lex'(Xs, Ys)).

lex_formula([], [], 1).
lex_formula([X|Xs], [Y|Ys], X #=< Y #/\ (X #< Y #\/ Rest)) :- lex_formula(Xs, Ys, Rest).

transpose(Rows, Columns) :-
    need_list(Rows),
    (   Rows = [First|_]
    ->  need_list(First),
        maplist(same_length(First), Rows),
        foldl(take_column, First, Columns, Rows, _)
    ;   Columns = []
    ).

take_column(_, Column, Rows, Rests) :- maplist(head_tail, Rows, Column, Rests).

head_tail([Head|Tail], Head, Tail).
