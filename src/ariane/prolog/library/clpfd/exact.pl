% Reasoning on integers that are too large for the store.
%
% The store only knows of such a value that it lies beyond ±2^62, which is sound but decides
% nothing. So a variable that meets one becomes exact: it keeps exact(Set, Moves), its domain in
% full, and its constraints become active. An active constraint is revised on big integers
% (clpfd/bounds.py) whenever one of its variables changes, here or in the store.

% X #> Y*Y, Y #> X would raise a bound for ever, and X #> Y, Y #> X nearly so within 0..10^30. A big
% domain therefore follows only so many derived changes that leave much of it.
most_moves(6).

is_great_change(Old, New) :-
    set_size(New, After),
    After \== sup,
    set_size(Old, Before),
    ( Before == sup -> true ; 16 * After =< Before ).

% narrow(+Origin, +Allowed, ?Operand). Origin is `stated` or `derived`.
narrow(Origin, Allowed, X) :-
    (   integer(X)
    ->  contains(Allowed, X)
    ;   '$fd_record'(X, Record),
        narrow_record(Origin, Allowed, X, Record)
    ).

% Entering the store may have bound a copy.
narrow_record(_, Allowed, X, _) :- integer(X), !, contains(Allowed, X).
narrow_record(Origin, Allowed, X, Record) :-
    attribute_domain(Record, Old),
    common(Old, Allowed, New),
    New \== [],
    arg(4, Record, Exact),
    ( Exact = exact(_, Moves) -> true ; Moves = 0 ),
    (   New = [Value-Value]
    ->  X = Value
    ;   New == Old
    ->  true
    ;   is_finite(New), '$fd_small'(New)
    ->  '$fd_in'([X], New)
    ;   ( Origin == stated ; is_great_change(Old, New) )
    ->  make_exact(X, Record, New, Moves)
    ;   most_moves(Most), Moves < Most
    ->  Moved is Moves + 1,
        make_exact(X, Record, New, Moved)
    ;   true
    ).

make_exact(X, Record, Set, Moves) :-
    setarg(4, Record, exact(Set, Moves)),
    arg(3, Record, Constraints),
    '$fd_in'([X], Set),
    reconsider(Constraints).

% The store has no value left for X within its range.
outgrown(X) :-
    (   get_attr(X, clpfd, Record),
        Record = fd(_, _, Constraints, Exact)
    ->  attribute_domain(Record, Set),
        (   Exact == []
        ->  setarg(4, Record, exact(Set, 0)),
            reconsider(Constraints)
        ;   narrow(stated, Set, X)
        )
    ;   true
    ).

settle_exactly(Value, Constraints, Exact) :-
    ( Exact = exact(Set, _) -> contains(Set, Value) ; true ),
    reconsider(Constraints).

% keep(+Form, +Operands), for a constraint that the store has just taken. Taking it may have bound
% an operand to a big integer, while the form was not yet there to be activated.
keep(Form, Operands) :-
    (   '$fd_small'(Operands)
    ->  '$fd_attach'(Form, Operands)
    ;   is_arithmetic(Form)
    ->  post_exactly(Form)
    ;   decompose(Form)
    ).

post_exactly(Form) :-
    '$fd_attach'(Form, Form),
    (   term_variables(Form, [X|_]),
        constraints(X, Constraints),
        member(Constraint, Constraints),
        arg(1, Constraint, Own),
        same_term(Own, Form)
    ->  arg(2, Constraint, Active),
        ( var(Active) -> Active = alone ; setarg(2, Constraint, alone) ),
        '$fd_alarm'(Form, revise(Form))
    ;   revise(Form)
    ).

reconsider([]).
reconsider([Constraint|Constraints]) :-
    Constraint = c(Form, Active, _),
    (   var(Active)
    ->  activate(Constraint)
    ;   Active == alone
    ->  revise(Form)
    ;   second(Form)
    ),
    reconsider(Constraints).

activate(c(Form, Active, _)) :-
    (   nonvar(Active)
    ->  true
    ;   Active = beside_store,
        ( is_arithmetic(Form) -> '$fd_alarm'(Form, second(Form)) ; decompose(Form) )
    ).

is_arithmetic(linear(_, _, _, _)).
is_arithmetic(function(_, _, _, _)).

decompose(connective(_, _, _, _)).
decompose(part(_, _)).
decompose(apart(Kind, X, Y, Distance)) :- operand(X-Y, Gap), call(Kind, abs(Gap), Distance).
decompose(member(X, Set, Truth)) :-
    maplist(piece_formula(X), Set, Formulas),
    joined(#\/, Formulas, 0, Formula),
    truth(Formula, Truth).
decompose(global(Goal)) :-
    ( Goal = compare_when_known(_, _, _) -> revise(global(Goal)) ; decomposition(Goal) ).

% A constraint that the store holds too needs no second opinion while its numbers are small.
second(Form) :-
    (   term_variables(Form, Variables), '$fd_finite'(Variables), '$fd_small'(Form)
    ->  true
    ;   revise(Form)
    ).

revise(Form) :-
    (   Form = function(Name, X, Y, Result), integer(X), integer(Y)
    ->  value(Name, X, Y, Value),
        Result = Value
    ;   is_arithmetic(Form)
    ->  term_variables(Form, Variables),
        maplist(domain, Variables, Sets),
        '$fd_revise'(Form, Variables, Sets, Changes),
        maplist(change, Changes)
    ;   Form = global(compare_when_known(Order, X, Y))
    ->  compare_if_known(Order, X, Y)
    ;   true
    ).

change(change(Origin, X, Allowed)) :- narrow(Origin, Allowed, X).

% A bound that overflows is simply missing in the store, as in [X,Y] ins 0..2^40, Z #= X*Y. This
% recovers it, from each constraint in which X is the only variable without bounds.
sharpen(X) :-
    (   is_bounded(X)
    ->  true
    ;   constraints(X, Constraints),
        maplist(sharpen_by(X), Constraints)
    ).

sharpen_by(X, c(Form, Active, _)) :-
    (   var(Active),
        is_arithmetic(Form),
        term_variables(Form, Variables),
        \+ ( member(Other, Variables), Other \== X, \+ is_bounded(Other) )
    ->  revise(Form)
    ;   true
    ).

is_bounded(X) :- domain(X, Set), is_finite(Set).
