% Filters and reorders the answers to a goal. limit/2, offset/2 and call_nth/2 are built in.
:- module(solution_sequences,
          [ call_nth/2, distinct/1, distinct/2, group_by/4, limit/2, offset/2, order_by/2,
            reduced/1, reduced/3
          ]).
:- meta_predicate
    distinct(0), distinct(?, 0), group_by(?, ?, 0, -), order_by(+, 0), reduced(0), reduced(?, 0, +).

distinct(Goal) :- distinct(Goal, Goal).

distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Variables, Seen, true).

% As distinct/2, but what has been seen is forgotten whenever it outgrows a limit.
reduced(Goal) :- reduced(Goal, Goal, []).
reduced(Witness, Goal, Options) :-
    option(size_limit(Limit), Options, 10000),
    term_variables(Witness, Variables),
    empty_nb_set(First),
    Memory = memory(First),
    call(Goal),
    arg(1, Memory, Seen),
    add_nb_set(Variables, Seen, true),
    (   size_nb_set(Seen, Size), Size > Limit
    ->  empty_nb_set(Fresh), nb_setarg(1, Memory, Fresh)
    ;   true
    ).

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
