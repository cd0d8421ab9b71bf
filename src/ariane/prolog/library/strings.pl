% Text as lines, and text with holes to fill.
:- module(strings,
          [ dedent_lines/3, indent_lines/3, indent_lines/4, interpolate_string/4, string_lines/2
          ]).
:- use_module(library(dcg/basics), [prolog_var_name//1, string//1]).
:- meta_predicate indent_lines(1, +, +, -), interpolate_string(:, -, +, +).

string_lines(Text, Lines) :-
    (   var(Text)
    ->  must_be(list, Lines),
        with_output_to(string(Text), maplist(writeln, Lines))
    ;   split_string(Text, "\n", "", Fields),
        ( append(Full, [""], Fields) -> Lines = Full ; Lines = Fields )
    ).

indent_lines(Prefix, Old, New) :- indent_lines(has_text(" \t"), Prefix, Old, New).
indent_lines(Filter, Prefix, Old, New) :-
    split_string(Old, "\n", "", Lines),
    maplist(indented(Filter, Prefix), Lines, Indented),
    atomics_to_string(Indented, "\n", New).

indented(Filter, Prefix, Line, New) :-
    ( call(Filter, Line) -> string_concat(Prefix, Line, New) ; New = Line ).

has_text(Blanks, Line) :- \+ split_string(Line, "", Blanks, [""]).

dedent_lines(Old, New, Options) :-
    option(chars(Given), Options, " \t"),
    string_codes(Given, Blanks),
    option(tab(Tab), Options, 0),
    split_string(Old, "\n", "", Lines),
    maplist(margin_and_text(Blanks, Tab), Lines, Parts),
    findall(Margin, member(Margin-[_|_], Parts), Margins),
    ( Margins = [First|Rest] -> foldl(common_front, Rest, First, Shared) ; Shared = [] ),
    maplist(dedented(Shared), Parts, Dedented),
    atomics_to_string(Dedented, "\n", New).

margin_and_text(Blanks, Tab, Line, Margin-Text) :-
    string_codes(Line, Codes),
    margin(Blanks, Tab, 0, Margin, Codes, Text).

margin(Blanks, Tab, Column, Margin) -->
    [Code],
    { memberchk(Code, Blanks) },
    !,
    {   Code == 0'\t, Tab > 0
    ->  Next is Column + Tab - Column mod Tab, Width is Next - Column,
        format(codes(Margin, Rest), "~*c", [Width, 0'\s])
    ;   Next is Column + 1, Margin = [Code|Rest]
    },
    margin(Blanks, Tab, Next, Rest).
margin(_, _, _, []) --> [].

common_front([Code|These], [Code|Those], [Code|Common]) :- !, common_front(These, Those, Common).
common_front(_, _, []).

dedented(Shared, Margin-Text, Line) :-
    ( append(Shared, Kept, Margin) -> append(Kept, Text, Codes) ; Codes = [] ),
    string_codes(Line, Codes).

interpolate_string(Module:Template, Text, Values, Options) :-
    string_codes(Template, Codes),
    with_output_to(string(Text), phrase(filled(Module, Values, Options), Codes)).

filled(Module, Values, Options) -->
    (   "{", hole(Module, Values, Options, Action)
    ->  { once(Action) }, filled(Module, Values, Options)
    ;   [Code]
    ->  { put_code(Code) }, filled(Module, Values, Options)
    ;   []
    ).

hole(_, Values, _, write(Value)) -->
    prolog_var_name(Name),
    (   "}"
    ->  { memberchk(Name = Value, Values) -> true ; existence_error(template_var, Name) }
    ;   ",", string(Default), "}"
    ->  { memberchk(Name = Value, Values) -> true ; string_codes(Value, Default) }
    ).
hole(Module, Values, Options, Module:Goal) -->
    { option(goals(true), Options) },
    "@", string(Codes), "}",
    {   string_codes(Text, Codes),
        term_string(Goal, Text, [variable_names(Names)]),
        subset(Names, Values)
    }.
