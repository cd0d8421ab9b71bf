% Delimited continuations. The goal of reset/3 is interpreted, so that what remains to be done is a
% list of steps: goal(Goal, Module, CutBarrier), cut(Choice), soft_cut(Flag) or reset(Ball, Rest).
:- module('$continuations', [call_continuation/1, reset/3, shift/1]).
:- meta_predicate reset(0, ?, -).

reset(Goal, Ball, Rest) :- '$choice'(Cut), run([goal(Goal, user, Cut), reset(Ball, Rest)]).

call_continuation(Steps) :- resume(Steps, []).

% The interpreter never calls this: it is reached only from a goal that runs compiled.
shift(_) :-
    throw(error(existence_error(reset, 1),
                context(shift/1,
                        'a shift out of catch/3, \\+ or findall/3 is not supported by ariane'))).

% The choice points of a continuation's first run are gone, so its cuts reach back only to here.
resume(Steps, Later) :- '$choice'(Cut), foldl(renewed(Cut), Steps, Renewed, Later), run(Renewed).

renewed(Cut, goal(Goal, Module, _)) --> !, [goal(Goal, Module, Cut)].
renewed(Cut, cut(_)) --> !, [cut(Cut)].
renewed(_, Step) --> [Step].

run([]).
run([Step|Steps]) :- step(Step, Steps).

step(cut(Choice), Steps) :- '$cut'(Choice), run(Steps).
step(soft_cut(Flag), Steps) :- nb_setarg(1, Flag, true), run(Steps).
step(reset(_, 0), Steps) :- run(Steps).
step(goal(Goal, Module, Cut), Steps) :-
    (   var(Goal)
    ->  instantiation_error(Goal)
    ;   rewritten(Goal, Body)
    ->  '$choice'(Own), run([goal(Body, Module, Own)|Steps])
    ;   goal(Goal, Module, Cut, Steps)
    ).

% Built-ins that only call a goal, inside which a cut is local.
rewritten(once(Goal), (Goal, !)).
rewritten(ignore(Goal), (Goal, ! ; true)).
rewritten(apply(Closure, Extra), Goal) :- extend_goal(Closure, Extra, Goal).
rewritten(phrase(Body, List), phrase(Body, List, [])).
rewritten(phrase(Body, List, Rest), (Start = List, End = Rest, Goal)) :-
    must_be(nonvar, Body),
    dcg_translate_rule((rule --> Body), (rule(Start, End) :- Goal)).
rewritten(Call, Goal) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Extra]),
    must_be(callable, Closure),
    extend_goal(Closure, Extra, Goal).

goal(Module:Goal, _, Cut, Steps) :- !, run([goal(Goal, Module, Cut)|Steps]).
goal((First, Second), Module, Cut, Steps) :-
    !,
    run([goal(First, Module, Cut), goal(Second, Module, Cut)|Steps]).
goal(!, _, Cut, Steps) :- !, step(cut(Cut), Steps).
goal((If -> Then), Module, Cut, Steps) :- !, branches((If -> Then), fail, Module, Cut, Steps).
goal((If *-> Then), Module, Cut, Steps) :- !, goal((call(If), Then), Module, Cut, Steps).
goal((Either ; Or), Module, Cut, Steps) :- !, branches(Either, Or, Module, Cut, Steps).
goal(Goal, Module, _, Steps) :-
    '$definition'(Module:Goal, Home, Kind, Modes),
    '$qualified'(Goal, Modes, Module, Head),
    (   Home == '$continuations'
    ->  control(Head, Steps)
    ;   ( Kind == user ; Kind == library, may_call_back(Goal, Module, Home, Modes) )
    ->  '$choice'(Cut), clause(Home:Head, Body), run([goal(Body, Home, Cut)|Steps])
    ;   call(Module:Goal), run(Steps)
    ).

% A library's meta-predicates, and the helpers that those call.
may_call_back(Goal, Module, Home, Modes) :-
    Home \== system,
    ( Modes \== [] ; Home == Module ),
    \+ predicate_property(Module:Goal, tabled).

branches(Either, Or, Module, Cut, Steps) :-
    '$choice'(Before),
    (   subsumes_term((_ -> _), Either)
    ->  Either = (If -> Then),
        First = [goal(call(If), Module, Cut), cut(Before), goal(Then, Module, Cut)|Steps]
    ;   subsumes_term((_ *-> _), Either)
    ->  Either = (If *-> Then),
        First = [goal(call(If), Module, Cut), soft_cut(Flag), goal(Then, Module, Cut)|Steps]
    ;   First = [goal(Either, Module, Cut)|Steps]
    ),
    Flag = succeeded(false),
    ( run(First) ; arg(1, Flag, false), run([goal(Or, Module, Cut)|Steps]) ).

control(reset(Goal, Ball, Rest), Steps) :-
    run([goal(call(Goal), user, _), reset(Ball, Rest)|Steps]).
control(call_continuation(Resumed), Steps) :- resume(Resumed, Steps).
control(shift(Ball), Steps) :-
    (   append(Captured, [reset(Ball, Rest)|Outer], Steps)
    ->  Rest = call_continuation(Captured), run(Outer)
    ;   shift(Ball)
    ).
