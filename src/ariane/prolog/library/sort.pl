% Sorting by a comparison of your own.
:- module(sort, [locale_sort/2, predsort/3]).
:- meta_predicate predsort(3, +, -).

% A merge sort. Of two items that compare as =, the later is dropped.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    sort_front(Length, Compare, List, _, Result),
    !,
    Sorted = Result.

sort_front(0, _, Rest, Rest, []) :- !.
sort_front(1, _, [Item|Rest], Rest, [Item]) :- !.
sort_front(Length, Compare, List, Rest, Sorted) :-
    Half is Length // 2,
    Other is Length - Half,
    sort_front(Half, Compare, List, Middle, Left),
    sort_front(Other, Compare, Middle, Rest, Right),
    merge_by(Left, Right, Compare, Sorted).

merge_by([], Right, _, Right) :- !.
merge_by(Left, [], _, Left) :- !.
merge_by([L|Ls], [R|Rs], Compare, Merged) :-
    call(Compare, Order, L, R),
    !,
    (   Order == (<)
    ->  Merged = [L|Rest], merge_by(Ls, [R|Rs], Compare, Rest)
    ;   Order == (>)
    ->  Merged = [R|Rest], merge_by([L|Ls], Rs, Compare, Rest)
    ;   Order == (=),
        merge_by([L|Ls], Rs, Compare, Merged)
    ).

% There are no locales, so texts are in the order of their code points.
locale_sort(Texts, Sorted) :- sort(0, @=<, Texts, Sorted).
