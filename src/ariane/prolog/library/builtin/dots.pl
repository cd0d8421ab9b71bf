% Functional notation on dicts. Each Dict.Function in a clause becomes a variable, and a call of ./3
% just before the goal that holds it gives that variable its value.
:- module('$dots', ['$expand_dots'/3, '$expand_goal_dots'/3]).

'$expand_dots'(Module, Term, Clause) :-
    (   acyclic_term(Term), has_dot(Term), clause_without_dots(Term, Module, Expanded)
    ->  Clause = Expanded
    ;   Clause = Term
    ).

'$expand_goal_dots'(Module, Goal, Expanded) :-
    ( acyclic_term(Goal), has_dot(Goal) -> body(Module, Goal, Expanded) ; Expanded = Goal ).

clause_without_dots(Term, _, _) :- var(Term), !, fail.
clause_without_dots(Module:Term, _, Module:Clause) :-
    atom(Module),
    !,
    clause_without_dots(Term, Module, Clause).
clause_without_dots((:- Goal), Module, (:- Expanded)) :- !, body(Module, Goal, Expanded).
clause_without_dots((?- Goal), Module, (?- Expanded)) :- !, body(Module, Goal, Expanded).
clause_without_dots((Left => Body), Module, (NewLeft => NewBody)) :-
    !,
    (   nonvar(Left), Left = (Head, Guard)
    ->  body(Module, Guard, NewGuard),
        NewLeft = (NewHead, NewGuard)
    ;   Head = Left, NewLeft = NewHead
    ),
    clause_without_dots((Head :- Body), Module, (NewHead :- NewBody)).
clause_without_dots((Head :- Body), Module, (NewHead :- NewBody)) :-
    !,
    body(Module, Body, Goals),
    (   defines_function(Head, Goal, Value, Result)
    ->  value(Value, Result, Calls, []),
        NewHead = Goal,
        preceded(Calls, true, After),
        conjoined(Goals, After, NewBody)
    ;   value(Head, NewHead, Calls, []),
        preceded(Calls, Goals, NewBody)
    ).
clause_without_dots(Fact, Module, Clause) :- clause_without_dots((Fact :- true), Module, Clause).

% Dict.name(Arguments) := Value defines name(Arguments, Dict, Result).
defines_function(Head, Goal, Value, Result) :-
    nonvar(Head),
    Head = (Left := Value),
    dot(Left, Dict, Function),
    compound(Function),
    compound_name_arguments(Function, Name, Arguments),
    append(Arguments, [Dict, Result], All),
    Goal =.. [Name|All].

body(Module, Goal, Expanded) :-
    (   \+ compound(Goal)
    ->  Expanded = Goal
    ;   Goal = (First, Second)
    ->  body(Module, First, NewFirst),
        body(Module, Second, NewSecond),
        conjoined(NewFirst, NewSecond, Expanded)
    ;   Goal = Inner:Plain, atom(Inner)
    ->  Expanded = Inner:New,
        body(Inner, Plain, New)
    ;   marks(Module, Goal, Marks)
    ->  Goal =.. [Name|Arguments],
        foldl(argument(Module), Marks, Arguments, NewArguments, Calls, []),
        New =.. [Name|NewArguments],
        preceded(Calls, New, Expanded)
    ;   value(Goal, New, Calls, []),
        preceded(Calls, New, Expanded)
    ).

marks(Module, Goal, Marks) :-
    functor(Goal, Name, Arity),
    (   Arity == 2, memberchk(Name, [;, '|', ->, *->])
    ->  Marks = [0, 0]
    ;   Name/Arity == (\+)/1
    ->  Marks = [0]
    ;   \+ dot(Goal, _, _),
        has_dot(Goal),
        predicate_property(Module:Goal, meta_predicate(Head)),
        Head =.. [_|Marks]
    ).

argument(Module, Mark, Old, New, Calls, Rest) :-
    (   Mark == (^), nonvar(Old), Old = Variable^Inner
    ->  New = Variable^NewInner,
        argument(Module, ^, Inner, NewInner, Calls, Rest)
    ;   Mark == (^), has_dot(Old)
    ->  body(Module, Old, Goal),
        term_variables(Old, Written),
        term_variables(Written-Goal, All),
        append(Written, Added, All),
        New = Added^Goal, Calls = Rest
    ;   Mark == 0
    ->  body(Module, Old, New), Calls = Rest
    ;   integer(Mark), nonvar(Old), Old = (Parameters>>Body), saturates(Parameters, Mark)
    ->  New = (Parameters>>NewBody),
        body(Module, Body, NewBody), Calls = Rest
    ;   value(Old, New, Calls, Rest)
    ).

% A lambda that takes every argument has a plain goal for its body.
saturates(Parameters, Count) :-
    ( nonvar(Parameters), Parameters = _/List -> true ; List = Parameters ),
    is_list(List),
    length(List, Count).

value(Term, Value, Calls, Rest) :-
    (   \+ compound(Term)
    ->  Value = Term, Calls = Rest
    ;   dot(Term, Dict, Function)
    ->  value(Dict-Function, NewDict-NewFunction, Calls, ['.'(NewDict, NewFunction, Value)|Rest])
    ;   compound_name_arguments(Term, Name, Arguments),
        foldl(value, Arguments, Values, Calls, Rest),
        compound_name_arguments(Value, Name, Values)
    ).

preceded([], Goal, Goal).
preceded([Call|Calls], Goal, Whole) :-
    (   Calls == [], Goal == true
    ->  Whole = Call
    ;   Whole = (Call, Rest),
        preceded(Calls, Goal, Rest)
    ).

conjoined(First, Second, Both) :-
    (   nonvar(First), First = (Head, Tail)
    ->  Both = (Head, Rest),
        conjoined(Tail, Second, Rest)
    ;   Both = (First, Second)
    ).

dot(Term, Dict, Function) :-
    compound(Term),
    compound_name_arity(Term, '.', 2),
    arg(1, Term, Dict),
    arg(2, Term, Function).

has_dot(Term) :-
    compound(Term),
    ( dot(Term, _, _) -> true ; arg(_, Term, Part), has_dot(Part) -> true ).
