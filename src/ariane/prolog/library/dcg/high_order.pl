% Grammar rules that take grammar rules.
:- module(dcg_high_order,
          [ foreach//2, foreach//3, optional//2, sequence//2, sequence//3, sequence//5
          ]).
:- meta_predicate
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?),
    optional(//, //, ?, ?), sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?),
    sequence(//, 3, //, //, ?, ?, ?).

optional(Match, _) --> Match, !.
optional(_, Default) --> Default, !.

sequence(Element, [Item|Items]) --> call(Element, Item), sequence(Element, Items).
sequence(_, []) --> [].

sequence(Element, Separator, [Item|Items]) -->
    call(Element, Item),
    separated(Items, Element, Separator).
sequence(_, _, []) --> [].

separated([Item|Items], Element, Separator) -->
    Separator,
    !,
    call(Element, Item),
    separated(Items, Element, Separator).
separated([], _, _) --> [].

sequence(Start, Element, Separator, End, Items) -->
    Start,
    sequence(Element, Separator, Items),
    End,
    !.

foreach(Generator, Element) --> foreach(Generator, Element, []).
foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    (   { Elements = [First|Rest] }
    ->  First, each_after(Rest, Separator)
    ;   []
    ).

each_after([], _) --> [].
each_after([Element|Elements], Separator) --> Separator, Element, each_after(Elements, Separator).
