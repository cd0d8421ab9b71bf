% Residual goals, worded and ordered as in SWI-Prolog: a variable's domain, then those of its
% constraints that still say something. The caller undoes the flags that are set here.

attribute_goals(X) -->
    { '$fd_record'(X, _), sharpen(X) },
    (   { var(X), \+ is_idle(X) }
    ->  { domain(X, Set), constraints(X, Constraints) },
        (   { Set == [inf-sup], member(c(Form, _, _), Constraints), form_goals(Form, [_|_]) }
        ->  []
        ;   { set_domain(Set, Domain) }, [clpfd:(X in Domain)]
        ),
        constraint_goals(Constraints)
    ;   []
    ).

constraint_goals(Constraints, Goals, Rest) :-
    convlist(unseen, Constraints, Ranked),
    keysort(Ranked, Sorted),
    foldl(qualified_goals, Sorted, Goals, Rest).

unseen(c(Form, _, Seen), Rank-Form) :- var(Seen), Seen = true, form_rank(Form, Rank).

% First those that wait for values, then those on bounds, then the others.
form_rank(Form, Rank) :-
    (   Form = linear(Relation, _, _, Truth), Truth == 1
    ->  ( Relation == (#\=) -> Rank = 1 ; Rank = 2 )
    ;   ( Form = apart(_, _, _, _) ; Form = global(all_different(_)) )
    ->  Rank = 1
    ;   Rank = 3
    ).

qualified_goals(_-Form, Goals, Rest) :- form_goals(Form, Plain), foldl(qualified, Plain, Goals, Rest).

qualified(Goal, [clpfd:Goal|Rest], Rest).

% form_goals(+Form, -Goals) gives no goal if the domains say it all.
form_goals(Form, Goals) :-
    ( is_spent(Form) -> Worded = [] ; once(worded(Form, Worded)) ),
    Goals = Worded.

is_idle(Truth) :-
    var(Truth),
    constraints(Truth, Constraints),
    memberchk(c(part(_, Whole), _, _), Constraints),
    is_spent(Whole).

is_spent(part(_, _)).
is_spent(linear(_, _, _, Truth)) :- is_idle(Truth).
is_spent(member(_, _, Truth)) :- ( integer(Truth) ; is_idle(Truth) ).
is_spent(connective(_, _, _, Truth)) :- is_idle(Truth).
is_spent(apart(_, X, Y, _)) :- \+ ( var(X), var(Y), X \== Y ).
is_spent(connective(_, P, Q, Truth)) :- integer(Truth), \+ ( var(P), var(Q) ).
is_spent(function(*, X, Y, Z)) :- ( X == 0 ; Y == 0 ; X-Y == 1-Z ; X-Y == Z-1 ).
is_spent(function(Name, X, Y, Result)) :-
    ( Name == (//) ; Name == (div) ),
    integer(Y), integer(Result),
    is_bounded(X),
    bounds(X, Low, High),
    value(Name, Low, Y, Result),
    value(Name, High, Y, Result).
is_spent(function(Name, X, Y, Result)) :-
    integer(Result),
    term_variables(X-Y, [Open]),
    domain(Open, Set),
    set_size(Set, Size),
    at_most(Size, 1000),
    forall(set_value(up, Set, Value),
           ( copy_term_nat(Open-X-Y, Value-A-B), value(Name, A, B, Result) )).
is_spent(global(tuples_in([Tuple], _))) :- \+ term_variables(Tuple, [_, _|_]).
is_spent(global(compare_when_known(Order, _, _))) :- nonvar(Order).
is_spent(global(element(Index, Xs, _))) :- integer(Index), nth1(Index, Xs, X), integer(X).

worded(linear(Relation, Left, Right, Truth), Goals) :-
    Form = linear(Relation, Left, Right, Truth),
    term_variables(Left-Right, Unsorted),
    sort(Unsorted, Variables),
    maplist(domain, Variables, Sets),
    '$fd_worded'(Form, Variables, Sets, Goals).
worded(function(*, X, Y, Result), [Other #= Result]) :- ( X == 1, Other = Y ; Y == 1, Other = X ).
worded(function(Name, X, Y, Result), Goals) :-
    application(Expression, Name, X, Y),
    (   memberchk(Name, [*, //, div, mod, rem, ^, <<, >>])
    ->  Goals = [Expression #= Result]
    ;   Goals = [Result #= Expression]
    ).
worded(member(X, Set, Truth), [X in Domain #<==> Truth]) :- set_domain(Set, Domain).
worded(apart(Kind, X, Y, Distance), [Goal]) :- Goal =.. [Kind, abs(X-Y), Distance].
worded(connective(not, P, _, Truth), [#\ P #<==> Truth]).
worded(connective(#==>, P, Q, Truth), [P #==> Q]) :- Truth == 1.
worded(connective(Name, P, Q, Truth), [Formula #<==> Truth]) :- Formula =.. [Name, P, Q].
worded(global(compare_when_known(Order, X, Y)), [zcompare(Order, X, Y)]).
worded(global(tuples_in([Tuple], Rows)), [tuples_in([Tuple], Possible)]) :-
    maplist(domain, Tuple, Sets),
    include(maplist(contains, Sets), Rows, Possible).
worded(global(Goal), [Goal]).
