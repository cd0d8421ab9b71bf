% Terms laid out over several lines, where they do not fit on one.
:- module(prolog_pretty_print, [print_term/2]).

print_term(Term, Options) :-
    current_output(Current),
    option(output(Stream), Options, Current),
    option(left_margin(Left), Options, 0),
    option(right_margin(Right), Options, 72),
    option(tab_width(Tab), Options, 8),
    option(indent_arguments(Indent), Options, auto),
    option(write_options(Own), Options, []),
    merge_options(Own, [quoted(true), numbervars(true), portray(true)], Writing),
    \+ \+ ( copy_term_nat(Term, Copy),
            numbervars(Copy, 0, _, [singletons(true)]),
            shown(Copy, Left, style(Stream, Right, Tab, Indent, Writing)) ),
    ( option(fullstop(true), Options) -> write(Stream, '.') ; true ),
    ( option(nl(true), Options) -> nl(Stream) ; true ).

shown(Term, Column, Style) :-
    (   cyclic_term(Term)
    ->  term_factorized(Term, Skeleton, Equations),
        foldl(name_part, Equations, 1, _),
        laid_out(Skeleton, 1200, Column, Style),
        put(Style, ', % where'),
        Inner is Column + 4,
        new_line(Inner, Style),
        one_below_another(Equations, Inner, Style)
    ;   laid_out(Term, 1200, Column, Style)
    ).

name_part('$VAR'(Name) = _, Number, Next) :- atom_concat('_S', Number, Name), Next is Number + 1.

laid_out(Term, Priority, Column, Style) :-
    Style = style(_, Right, _, _, _),
    flat(Term, Priority, Style, Text),
    (   string_length(Text, Length), Column + Length >= Right,
        compound(Term), Term \= '$VAR'(_),
        broken(Term, Priority, Column, Style)
    ->  true
    ;   put(Style, Text)
    ).

flat(Term, Priority, style(_, _, _, _, Writing), Text) :-
    format(string(Text), "~W", [Term, [priority(Priority)|Writing]]).

broken([First|Rest], _, Column, Style) :-
    !,
    items([First|Rest], Items, Tail),
    Inner is Column + 2,
    put(Style, '[ '),
    one_below_another(Items, Inner, Style),
    (   Tail == []
    ->  true
    ;   new_line(Column, Style), put(Style, '| '), laid_out(Tail, 999, Inner, Style)
    ),
    new_line(Column, Style),
    put(Style, ']').
broken(Dict, _, Column, Style) :-
    is_dict(Dict),
    !,
    dict_pairs(Dict, Tag, Pairs),
    flat(Tag, 999, Style, Name),
    maplist(entry, Pairs, Entries),
    string_length(Name, Length),
    Brace is Column + Length,
    Inner is Brace + 2,
    put(Style, Name), put(Style, '{ '),
    one_below_another(Entries, Inner, Style),
    new_line(Brace, Style),
    put(Style, '}').
broken(Term, Priority, Column, Style) :-
    compound_name_arguments(Term, Name, [Left, Right]),
    current_op(Own, Type, Name),
    memberchk(Type-LeftLess-RightLess, [xfx-1-1, xfy-1-0, yfx-0-1]),
    !,
    ( Own > Priority -> put(Style, '('), Start is Column + 1 ; Start = Column ),
    LeftPriority is Own - LeftLess,
    RightPriority is Own - RightLess,
    laid_out(Left, LeftPriority, Start, Style),
    (   Name == (',')
    ->  put(Style, Name), new_line(Start, Style)
    ;   put(Style, ' '), put(Style, Name), put(Style, ' ')
    ),
    laid_out(Right, RightPriority, Start, Style),
    ( Own > Priority -> put(Style, ')') ; true ).
broken(Term, _, Column, Style) :-
    Style = style(_, _, _, Indent, _),
    Indent \== false,
    compound_name_arguments(Term, Name, Arguments),
    flat(Name, 1200, Style, Text),
    put(Style, Text), put(Style, '('),
    (   integer(Indent)
    ->  Inner is Column + Indent, new_line(Inner, Style)
    ;   string_length(Text, Length), Inner is Column + Length + 1
    ),
    one_below_another(Arguments, Inner, Style),
    put(Style, ')').

entry(Key-Value, Key:Value).

items(List, Items, Tail) :-
    (   List = [Item|Rest]
    ->  Items = [Item|More], items(Rest, More, Tail)
    ;   Items = [], Tail = List
    ).

one_below_another([], _, _).
one_below_another([Term|Terms], Column, Style) :-
    laid_out(Term, 999, Column, Style),
    ( Terms == [] -> true ; put(Style, ','), new_line(Column, Style) ),
    one_below_another(Terms, Column, Style).

put(style(Stream, _, _, _, _), Text) :- write(Stream, Text).

new_line(Column, style(Stream, _, Tab, _, _)) :-
    ( Tab > 0 -> divmod(Column, Tab, Tabs, Spaces) ; Tabs = 0, Spaces = Column ),
    format(Stream, "~n~*c~*c", [Tabs, 0'\t, Spaces, 0'\s]).
