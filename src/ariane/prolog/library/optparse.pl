% Command lines, described by a list that has a list of properties for each option.
:- module(optparse, [opt_arguments/3, opt_help/2, opt_parse/4, opt_parse/5]).

opt_arguments(Specifications, Options, Positional) :-
    current_prolog_flag(argv, Words),
    opt_parse(Specifications, Words, Options, Positional).

opt_parse(Specifications, Words, Options, Positional) :-
    opt_parse(Specifications, Words, Options, Positional, []).
opt_parse(Specifications, Words, Options, Positional, Settings) :-
    must_be(list(list), Specifications),
    must_be(list(atom), Words),
    phrase(parsed(Specifications, Given, Plain), Words),
    option(duplicated_flags(Keep), Settings, keeplast),
    kept(Keep, Given, Kept),
    findall(Key-Default, ( member(Properties, Specifications), option(opt(Key), Properties),
                           \+ memberchk(Key-_, Given), default(Properties, Default) ), Pairs, Kept),
    option(output_functor(Functor), Settings, 'OPTION'),
    maplist(as_option(Functor), Pairs, Options),
    Positional = Plain.

default(Properties, Value) :-
    option(default(Given), Properties, '_'),
    ( Given == '_' -> true ; Value = Given ).

as_option(Functor, Key-Value, Option) :-
    ( Functor == 'OPTION' -> Option =.. [Key, Value] ; Option =.. [Functor, Key, Value] ).

kept(keepall, Pairs, Pairs).
kept(keepfirst, Pairs, Kept) :- findall(Key-Value, distinct(Key, member(Key-Value, Pairs)), Kept).
kept(keeplast, Pairs, Kept) :-
    reverse(Pairs, Backwards),
    kept(keepfirst, Backwards, Firsts),
    reverse(Firsts, Kept).

parsed(Specifications, Options, Plain) -->
    [Word],
    !,
    (   { flag_and_value(Word, Flag, Attached) }
    ->  setting(Specifications, Flag, Attached, Option),
        { Options = [Option|More] },
        parsed(Specifications, More, Plain)
    ;   { Plain = [Word|Rest] },
        parsed(Specifications, Options, Rest)
    ).
parsed(_, [], []) --> [].

% Attached is a list with the value that the word itself holds, if it does.
flag_and_value(Word, Flag, Attached) :-
    (   atom_concat(--, Body, Word)
    ->  atomic_list_concat([Flag|Parts], =, Body),
        ( Parts == [] -> Attached = [] ; atomic_list_concat(Parts, =, Value), Attached = [Value] )
    ;   atom_chars(Word, [-, Flag|Letters]),
        char_type(Flag, csymf),
        ( Letters == [] -> Attached = [] ; atom_chars(Value, Letters), Attached = [Value] )
    ).

setting(Specifications, Flag, Attached, Key-Value) -->
    (   { declared(Specifications, Flag, Key, Type) }
    ->  value(Type, Attached, Flag, Value)
    ;   { atom_concat('no-', Switch, Flag), declared(Specifications, Switch, Key, boolean) }
    ->  { Value = false }
    ;   { existence_error(commandline_option, Flag) }
    ).

declared(Specifications, Flag, Key, Type) :-
    member(Properties, Specifications),
    flags(Properties, Long, Short),
    ( memberchk(Flag, Long) ; memberchk(Flag, Short) ),
    option(opt(Key), Properties),
    option(type(Type), Properties, term).

flags(Properties, Long, Short) :-
    option(longflags(Long), Properties, []),
    option(shortflags(Short), Properties, []).

value(boolean, [], _, Value) -->
    !,
    ( [Value], { memberchk(Value, [true, false]) } -> [] ; { Value = true } ).
value(Type, Attached, Flag, Value) -->
    ( { Attached = [Text] } -> [] ; [Text] -> [] ; { existence_error(value_for_option, Flag) } ),
    { converted(Type, Text, Value) -> true ; type_error(flag_value(Flag, Type), Text) }.

converted(atom, Text, Text).
converted(boolean, Text, Text) :- memberchk(Text, [true, false]).
converted(integer, Text, Integer) :- atom_number(Text, Integer), integer(Integer).
converted(float, Text, Float) :- atom_number(Text, Number), Float is float(Number).
converted(term, Text, Term) :- term_to_atom(Term, Text).

opt_help(Specifications, Help) :-
    convlist(help_row, Specifications, Rows),
    foldl(column_start(Rows), [1, 2, 3], Starts, 0, _),
    with_output_to(atom(Help), forall(member(Row, Rows), write_row(Starts, Row))).

help_row(Properties, row(LongText, ShortText, Usage, Lines)) :-
    flags(Properties, Long, Short),
    Long-Short \== []-[],
    dashed(--, Long, ', ', LongText),
    dashed(-, Short, ',', ShortText),
    option(type(Type), Properties, term),
    option(default(Default), Properties, '_'),
    ( option(meta(Meta), Properties) -> atom_concat(Meta, :, Name) ; Name = '' ),
    format(atom(Usage), "~w~w=~w", [Name, Type, Default]),
    option(help(Text), Properties, ''),
    flatten(Text, Lines).

dashed(Dashes, Flags, Separator, Text) :-
    maplist(atom_concat(Dashes), Flags, Each),
    atomic_list_concat(Each, Separator, Text).

column_start(Rows, Column, Next, Start, Next) :-
    aggregate_all(max(Length),
                  ( Length = 0 ; member(Row, Rows), arg(Column, Row, Text),
                    atom_length(Text, Length) ), Width),
    Next is Start + Width + 2.

write_row([Second, Third, Fourth], row(Long, Short, Usage, Lines)) :-
    ( Lines = [First|Rest] -> true ; First = '', Rest = [] ),
    format("~w~t~*|~w~t~*|~w~t~*|~w~n", [Long, Second, Short, Third, Usage, Fourth, First]),
    forall(member(Line, Rest), format("~t~*|  ~w~n", [Fourth, Line])).
