% Goals that wait for variables: freeze/2, when/2 and dif/2.
%
% A variable's attribute lists, newest first, the terms `waiting(Done, Goal)` that watch it. Any
% binding marks them done and posts their goals again, to run or to wait on other variables.

:- module(coroutines, [dif/2, freeze/2, frozen/2, when/2]).

:- meta_predicate freeze(?, 0), when(+, 0).

freeze(Variable, Goal) :-
    (   var(Variable)
    ->  watch(Variable, waiting(_, freeze(Variable, Goal)))
    ;   call(Goal)
    ).

% The goals come as copies, which are then tied back to the variables that they are about.
frozen(Term, Goal) :-
    term_attvars(Term, Attributed),
    maplist(get_attrs, Attributed, Attributes),
    term_variables(Attributed-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    maplist(tie, Copies, Variables),
    conjunction(Goals, Goal).

tie(Copy, Variable) :- ( var(Copy) -> Copy = Variable ; true ).

conjunction([], true).
conjunction([Goal|Goals], Whole) :-
    ( Goals == [] -> Whole = Goal ; Whole = (Goal, Rest), conjunction(Goals, Rest) ).

when(Condition, Goal) :-
    check_condition(Condition),
    await(Condition, Goal).

check_condition(Condition) :- var(Condition), !, instantiation_error(Condition).
check_condition((A, B)) :- !, check_condition(A), check_condition(B).
check_condition((A ; B)) :- !, check_condition(A), check_condition(B).
check_condition(nonvar(_)) :- !.
check_condition(ground(_)) :- !.
check_condition(?=(_, _)) :- !.
check_condition(Condition) :- domain_error(when_condition, Condition).

await(Condition, Goal) :-
    (   blockers(Condition, Variables, [])
    ->  watch_all(Variables, waiting(_, when(Condition, Goal)))
    ;   call(Goal)
    ).

% Variables of which one must be bound before the condition can hold. Fails if it holds.
blockers(nonvar(X), [X|Tail], Tail) :- var(X).
blockers(ground(X), [First|Tail], Tail) :- term_variables(X, [First|_]).
blockers(?=(X, Y), Variables, Tail) :-
    unifiable(X, Y, [Equation|Equations]),
    sides([Equation|Equations], Variables, Tail).
blockers((A, B), Variables, Tail) :-
    ( blockers(A, Variables, Tail) -> true ; blockers(B, Variables, Tail) ).
blockers((A ; B), Variables, Tail) :- blockers(A, Variables, More), blockers(B, More, Tail).

dif(X, Y) :- ( var(X), var(Y) -> differ(X, Y, variables) ; differ(X, Y, terms) ).

% Between says what X and Y were at first, which decides how an answer shows them.
differ(X, Y, Between) :-
    (   unifiable(X, Y, Equations)
    ->  Equations = [_|_],
        sides(Equations, Variables, []),
        watch_all(Variables, waiting(_, differ(X, Y, Between)))
    ;   true
    ).

sides([], Tail, Tail).
sides([Variable = Value|Equations], [Variable|Variables], Tail) :-
    ( var(Value) -> Variables = [Value|More] ; Variables = More ),
    sides(Equations, More, Tail).

watch_all([], _).
watch_all([Variable|Variables], Waiting) :-
    watch(Variable, Waiting),
    watch_all(Variables, Waiting).

watch(Variable, Waiting) :-
    (   get_attr(Variable, coroutines, Others)
    ->  drop_done(Others, Rest),
        put_attr(Variable, coroutines, [Waiting|Rest])
    ;   put_attr(Variable, coroutines, [Waiting])
    ).

drop_done(List, Rest) :-
    (   List = [waiting(Done, _)|More], nonvar(Done)
    ->  drop_done(More, Rest)
    ;   Rest = List
    ).

attr_unify_hook(Waitings, _) :- wake(Waitings).

wake([]).
wake([waiting(Done, Goal)|Older]) :-
    (   Older == []
    ->  true
    ;   wake(Older)
    ),
    (   var(Done)
    ->  Done = true,
        repost(Goal)
    ;   true
    ).

repost(freeze(Variable, Goal)) :- freeze(Variable, Goal).
repost(when(Condition, Goal)) :- await(Condition, Goal).
repost(differ(X, Y, Between)) :- differ(X, Y, Between).

attribute_goals(Variable, Goals, Tail) :-
    get_attr(Variable, coroutines, Waitings),
    residuals(Waitings, Goals, Tail).

residuals([], Tail, Tail).
residuals([waiting(Done, Goal)|Older], Goals, Tail) :-
    residuals(Older, Goals, Rest),
    (   var(Done),
        residual(Goal, Residual)
    ->  Done = true,
        Rest = [Residual|Tail]
    ;   Rest = Tail
    ).

residual(freeze(Variable, Goal), freeze(Variable, Goal)).
residual(when(Condition, Goal), when(Condition, Goal)).
residual(differ(X, Y, Between), dif(Left, Right)) :-
    unifiable(X, Y, Equations),
    (   Between == variables, ( var(X) ; var(Y) )
    ->  Left = X, Right = Y
    ;   Equations = [Value = Variable], var(Variable)
    ->  Left = Variable, Right = Value
    ;   Equations = [Variable = Value]
    ->  Left = Variable, Right = Value
    ;   unzip(Equations, [], Variables, [], Values),
        Left =.. [f|Variables],
        Right =.. [f|Values]
    ).

unzip([], Variables, Variables, Values, Values).
unzip([Variable = Value|Equations], Variables0, Variables, Values0, Values) :-
    unzip(Equations, [Variable|Variables0], Variables, [Value|Values0], Values).
