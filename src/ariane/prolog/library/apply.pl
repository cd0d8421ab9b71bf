% Goals applied to the items of lists. Helpers take a list first, for indexing.
:- module(apply,
          [ convlist/3, exclude/3, foldl/4, foldl/5, foldl/6, foldl/7, include/3, maplist/2,
            maplist/3, maplist/4, maplist/5, maplist/6, partition/4, partition/5, scanl/4, scanl/5,
            scanl/6, scanl/7
          ]).
:- meta_predicate
    convlist(2, +, -), exclude(1, +, -), include(1, +, -),
    foldl(3, +, +, -), foldl(4, +, +, +, -), foldl(5, +, +, +, +, -), foldl(6, +, +, +, +, +, -),
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?), partition(1, +, -, -), partition(2, +, -, -, -),
    scanl(3, +, +, -), scanl(4, +, +, +, -), scanl(5, +, +, +, +, -),
    scanl(6, +, +, +, +, +, -).

maplist(Goal, As) :- map(As, Goal).
maplist(Goal, As, Bs) :- map(As, Bs, Goal).
maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- map(As, Bs, Cs, Ds, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es) :- map(As, Bs, Cs, Ds, Es, Goal).

map([], _).
map([A|As], Goal) :- call(Goal, A), map(As, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :- call(Goal, A, B), map(As, Bs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :- call(Goal, A, B, C), map(As, Bs, Cs, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :- call(Goal, A, B, C, D), map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

foldl(Goal, As, First, Last) :- fold(As, Goal, First, Last).
foldl(Goal, As, Bs, First, Last) :- fold(As, Bs, Goal, First, Last).
foldl(Goal, As, Bs, Cs, First, Last) :- fold(As, Bs, Cs, Goal, First, Last).
foldl(Goal, As, Bs, Cs, Ds, First, Last) :- fold(As, Bs, Cs, Ds, Goal, First, Last).

fold([], _, Last, Last).
fold([A|As], Goal, Old, Last) :- call(Goal, A, Old, New), fold(As, Goal, New, Last).

fold([], [], _, Last, Last).
fold([A|As], [B|Bs], Goal, Old, Last) :- call(Goal, A, B, Old, New), fold(As, Bs, Goal, New, Last).

fold([], [], [], _, Last, Last).
fold([A|As], [B|Bs], [C|Cs], Goal, Old, Last) :-
    call(Goal, A, B, C, Old, New),
    fold(As, Bs, Cs, Goal, New, Last).

fold([], [], [], [], _, Last, Last).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Old, Last) :-
    call(Goal, A, B, C, D, Old, New),
    fold(As, Bs, Cs, Ds, Goal, New, Last).

scanl(Goal, As, First, [First|Rest]) :- fold(As, Rest, recording(Goal), First, _).
scanl(Goal, As, Bs, First, [First|Rest]) :- fold(As, Bs, Rest, recording(Goal), First, _).
scanl(Goal, As, Bs, Cs, First, [First|Rest]) :- fold(As, Bs, Cs, Rest, recording(Goal), First, _).
scanl(Goal, As, Bs, Cs, Ds, First, [First|Rest]) :- scan(As, Bs, Cs, Ds, Goal, First, Rest).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Old, [New|Rest]) :-
    call(Goal, A, B, C, D, Old, New),
    scan(As, Bs, Cs, Ds, Goal, New, Rest).

recording(Goal, A, New, Old, New) :- call(Goal, A, Old, New).
recording(Goal, A, B, New, Old, New) :- call(Goal, A, B, Old, New).
recording(Goal, A, B, C, New, Old, New) :- call(Goal, A, B, C, Old, New).

include(Test, Items, Passed) :- split(Items, Test, Passed, _).
exclude(Test, Items, Failed) :- split(Items, Test, _, Failed).
partition(Test, Items, Passed, Failed) :- split(Items, Test, Passed, Failed).

split([], _, [], []).
split([Item|Items], Test, Passed, Failed) :-
    (   call(Test, Item)
    ->  Passed = [Item|Rest], split(Items, Test, Rest, Failed)
    ;   Failed = [Item|Rest], split(Items, Test, Passed, Rest)
    ).

partition(Compare, Items, Less, Equal, Greater) :- split(Items, Compare, Less, Equal, Greater).

split([], _, [], [], []).
split([Item|Items], Compare, Less, Equal, Greater) :-
    call(Compare, Item, Order),
    (   Order == (<)
    ->  Less = [Item|Rest], split(Items, Compare, Rest, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [Item|Rest], split(Items, Compare, Less, Rest, Greater)
    ;   must_be(oneof([<, =, >]), Order),
        Greater = [Item|Rest], split(Items, Compare, Less, Equal, Rest)
    ).

convlist(Goal, Items, Results) :- convert(Items, Goal, Results).

convert([], _, []).
convert([Item|Items], Goal, Results) :-
    (   call(Goal, Item, Result)
    ->  Results = [Result|Rest]
    ;   Results = Rest
    ),
    convert(Items, Goal, Rest).
