% A program's own evaluable functions. Each is a predicate whose last argument is the result, and
% the arithmetic goals that name it are rewritten to call it as they are loaded.
:- module(arithmetic, [arithmetic_function/1, arithmetic_expression_value/2]).
:- meta_predicate arithmetic_function(:), arithmetic_expression_value(:, ?).
:- dynamic declared/3.
:- multifile system:goal_expansion/2.

arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    (   Indicator = Name/Arity
    ->  must_be(atom, Name),
        must_be(nonneg, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ),
    ( declared(Name, Arity, Module) -> true ; assertz(declared(Name, Arity, Module)) ).

arithmetic_expression_value(Qualified, Value) :-
    strip_module(Qualified, Module, Expression),
    plain(Module, Expression, Plain, Calls, []),
    maplist(call, Calls),
    Value is Plain.

system:goal_expansion(Goal, Expanded) :- arithmetic:expanded(Goal, Expanded).

expanded(Goal, Expanded) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Left, Right]),
    memberchk(Name, [is, =:=, =\=, <, >, =<, >=]),
    ( prolog_load_context(module, Module) -> true ; Module = user ),
    (   Name == (is)
    ->  PlainLeft = Left, Calls = Later
    ;   plain(Module, Left, PlainLeft, Calls, Later)
    ),
    plain(Module, Right, PlainRight, Later, []),
    Calls \== [],
    % A function's own result is not evaluated again, so it need not be a number.
    (   Name == (is), var(PlainRight)
    ->  Last = (Left = PlainRight)
    ;   Last =.. [Name, PlainLeft, PlainRight]
    ),
    conjunction(Calls, Last, Expanded).

conjunction([], Last, Last).
conjunction([Goal|Goals], Last, (Goal, Rest)) :- conjunction(Goals, Last, Rest).

% Plain has a variable for each of the program's functions, and the calls give it its value.
plain(Module, Expression, Plain, Calls, Rest) :-
    (   callable(Expression), Expression \= [_|_]
    ->  Expression =.. [Name|Arguments],
        length(Arguments, Arity),
        (   function(Module, Name, Arity, Home)
        ->  foldl(evaluated(Module), Arguments, Values, Calls, [Call|Rest]),
            append(Values, [Plain], All),
            Goal =.. [Name|All],
            Call = Home:Goal
        ;   foldl(plain(Module), Arguments, Parts, Calls, Rest),
            Plain =.. [Name|Parts]
        )
    ;   Plain = Expression, Calls = Rest
    ).

evaluated(Module, Expression, Value, Calls, Rest) :-
    plain(Module, Expression, Plain, Calls, Later),
    ( callable(Plain) -> Later = [Value is Plain|Rest] ; Value = Plain, Later = Rest ).

function(Module, Name, Arity, Home) :-
    declared(Name, Arity, Home),
    (   Home == Module
    ->  true
    ;   Longer is Arity + 1,
        functor(Head, Name, Longer),
        ( Home == user ; predicate_property(Module:Head, imported_from(Home)) )
    ),
    !.
