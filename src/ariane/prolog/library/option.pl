% Options: a dict, or a list whose items are written Name(Value) or Name = Value.
:- module(swi_option,
          [ dict_options/2, merge_options/3, meta_options/3, option/2, option/3, select_option/3,
            select_option/4
          ]).
:- meta_predicate meta_options(1, :, -).

option(Option, Options) :- select_option(Option, Options, _).
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

select_option(Option, Options, Others) :- take(Option, Options, Found, Others), Option = Found.

select_option(Option, Options, Others, Default) :-
    (   take(Option, Options, Found, Rest)
    ->  Option = Found, Others = Rest
    ;   arg(1, Option, Default), Others = Options
    ).

take(Option, Options, Found, Others) :-
    \+ is_list(Options),
    is_dict(Options),
    !,
    functor(Option, Name, 1),
    del_dict(Name, Options, Value, Others),
    Found =.. [Name, Value].
take(Option, Options, Found, Others) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Written, Options, Others),
    normal(Written, Found),
    !.

normal(Written, Option) :-
    ( Written = (Name = Value) -> Option =.. [Name, Value] ; Option = Written ).

merge_options(New, Old, Merged) :-
    \+ is_list(Old),
    is_dict(Old),
    !,
    put_dict(New, Old, Merged).
merge_options(New, Old, Merged) :-
    append(New, Old, Written),
    maplist(normal, Written, Options),
    map_list_to_pairs(option_name, Options, Pairs),
    sort(1, @<, Pairs, Firsts),
    pairs_values(Firsts, Merged).

option_name(Option, Name) :- functor(Option, Name, _).

dict_options(Dict, Options) :-
    (   nonvar(Dict)
    ->  dict_pairs(Dict, _, Pairs),
        maplist(pair_option, Pairs, Options)
    ;   merge_options(Options, [], Distinct),
        dict_create(Dict, _, Distinct)
    ).

pair_option(Name-Value, Option) :- Option =.. [Name, Value].

meta_options(IsMeta, Module:Options, Qualified) :-
    maplist(qualify(IsMeta, Module), Options, Qualified).

qualify(IsMeta, Module, Option, Qualified) :-
    (   (   Option = (Name = Value), Qualified = (Name = Goal)
        ;   Option =.. [Name, Value], Qualified =.. [Name, Goal]
        ),
        call(IsMeta, Name)
    ->  strip_module(Module:Value, Home, Plain),
        Goal = Home:Plain
    ;   Qualified = Option
    ).
