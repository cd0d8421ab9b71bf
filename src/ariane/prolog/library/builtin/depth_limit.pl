% call_with_depth_limit/3, as an interpreter that fails where a call would go deeper than the limit.
:- module('$depth_limit', [call_with_depth_limit/3]).
:- meta_predicate call_with_depth_limit(0, +, -).

% Deepest holds the greatest depth tried. A call of a built-in or library predicate is one level.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(nonneg, Limit),
    Deepest = deepest(0),
    (   proved(Goal, user, at(1, Limit, Deepest))
    *-> arg(1, Deepest, Reached),
        Result is max(Reached, 1)
    ;   arg(1, Deepest, Reached),
        Reached > Limit,
        Result = depth_limit_exceeded
    ).

proved(Goal, Module, At) :-
    until_cut(Goal, Module, At, Rest),
    ( Rest = cut(After) -> !, proved(After, Module, At) ; true ).

% Proves Body up to its first cut, if it reaches one: Rest is then cut(GoalsAfterIt).
until_cut(Body, _, _, _) :- var(Body), !, instantiation_error(Body).
until_cut(!, _, _, cut(true)) :- !.
until_cut(true, _, _, done) :- !.
until_cut(Module:Body, _, At, Rest) :-
    !,
    until_cut(Body, Module, At, Inner),
    ( Inner = cut(After) -> Rest = cut(Module:After) ; Rest = done ).
until_cut((First, Second), Module, At, Rest) :-
    !,
    until_cut(First, Module, At, Inner),
    ( Inner = cut(After) -> Rest = cut((After, Second)) ; until_cut(Second, Module, At, Rest) ).
until_cut((If -> Then ; Else), Module, At, Rest) :-
    !,
    (   proved(If, Module, At)
    ->  until_cut(Then, Module, At, Rest)
    ;   until_cut(Else, Module, At, Rest)
    ).
until_cut((If *-> Then ; Else), Module, At, Rest) :-
    !,
    (   proved(If, Module, At)
    *-> until_cut(Then, Module, At, Rest)
    ;   until_cut(Else, Module, At, Rest)
    ).
until_cut((Either ; Or), Module, At, Rest) :-
    !,
    ( until_cut(Either, Module, At, Rest) ; until_cut(Or, Module, At, Rest) ).
until_cut((If -> Then), Module, At, Rest) :- !, until_cut((If -> Then ; fail), Module, At, Rest).
until_cut(\+ Goal, Module, At, done) :- !, \+ proved(Goal, Module, At).
until_cut(Goal, Module, at(Depth, Limit, Deepest), done) :-
    ( arg(1, Deepest, Reached), Depth > Reached -> nb_setarg(1, Deepest, Depth) ; true ),
    Depth =< Limit,
    Below is Depth + 1,
    resolved(Goal, Module, at(Below, Limit, Deepest)).

resolved(Goal, Module, At) :-
    predicate_property(Module:Goal, implementation_module(Home)),
    memberchk(Home, [Module, user]),
    \+ predicate_property(Module:Goal, foreign),
    \+ predicate_property(Module:Goal, tabled),
    !,
    clause(Home:Goal, Body),
    until_cut(Body, Home, At, Rest),
    ( Rest = cut(After) -> !, proved(After, Home, At) ; true ).
resolved(Goal, Module, _) :- call(Module:Goal).
