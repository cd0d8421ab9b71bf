% Filters and reorders the answers to a goal. limit/2, offset/2 and call_nth/2 are built in.
:- module(solution_sequences, [distinct/1, distinct/2, group_by/4, order_by/2]).
:- meta_predicate distinct(0), distinct(?, 0), group_by(?, ?, 0, -), order_by(+, 0).

distinct(Goal) :- distinct(Goal, Goal).

distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Variables, Seen, true).

% Stable sorts, from the least important key to the most.
order_by(Orders, Goal) :-
    must_be(list, Orders),
    reverse(Orders, Reversed),
    maplist(direction, Reversed, Directions, Keys),
    term_variables(Goal, Variables),
    append(Keys, [Variables], Fields),
    Row =.. [row|Fields],
    findall(Row, Goal, Rows),
    foldl(sort_by_field, Directions, 1-Rows, _-Sorted),
    member(Row, Sorted).

direction(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

sort_by_field(Direction, Field-Rows, Next-Sorted) :-
    sort(Field, Direction, Rows, Sorted),
    Next is Field + 1.

group_by(By, Template, Goal, Bag) :-
    term_variables(By-Template, Named),
    term_variables(Named-Goal, All),
    append(Named, Hidden, All),
    bagof(Template, Hidden^Goal, Bag).
