% Lists of options, each written Name(Value) or Name = Value.
:- module(swi_option, [merge_options/3, option/2, option/3, select_option/3, select_option/4]).

option(Option, Options) :- select_option(Option, Options, _).
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

select_option(Option, Options, Others) :- take(Option, Options, Found, Others), Option = Found.

select_option(Option, Options, Others, Default) :-
    (   take(Option, Options, Found, Rest)
    ->  Option = Found, Others = Rest
    ;   arg(1, Option, Default), Others = Options
    ).

take(Option, Options, Found, Others) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Written, Options, Others),
    normal(Written, Found),
    !.

normal(Written, Option) :- ( Written = (Name = Value) -> Option =.. [Name, Value] ; Option = Written ).

merge_options(New, Old, Merged) :-
    append(New, Old, Written),
    maplist(normal, Written, Options),
    map_list_to_pairs(option_name, Options, Pairs),
    sort(1, @<, Pairs, Firsts),
    pairs_values(Firsts, Merged).

option_name(Option, Name) :- functor(Option, Name, _).
