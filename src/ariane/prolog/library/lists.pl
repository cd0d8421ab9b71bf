% Relations on lists. A helper that takes the rest of the list first leaves no choice point
% after its last answer.
:- module(lists,
          [ append/2, append/3, clumped/2, delete/3, flatten/2, intersection/3, is_set/1, last/2,
            list_to_set/2, max_list/2, max_member/2, max_member/3, member/2, memberchk/2,
            min_list/2, min_member/2, min_member/3, nextto/3, nth0/3, nth0/4, nth1/3, nth1/4,
            numlist/3, permutation/2, prefix/2, proper_length/2, reverse/2, same_length/2, select/3,
            select/4, selectchk/3, selectchk/4, subset/2, subtract/3, sum_list/2, union/3
          ]).
:- meta_predicate max_member(2, -, +), min_member(2, -, +).

member(Item, [First|Rest]) :- member_(Rest, First, Item).

member_(_, Item, Item).
member_([Next|Rest], _, Item) :- member_(Rest, Next, Item).

append([], List, List).
append([Item|Front], Back, [Item|Whole]) :- append(Front, Back, Whole).

append(Lists, Whole) :- must_be(list, Lists), append_all(Lists, Whole).

append_all([], []).
append_all([List|Lists], Whole) :- append(List, Rest, Whole), append_all(Lists, Rest).

prefix(Front, Whole) :- append(Front, _, Whole).

select(Item, [First|Rest], Others) :- select_(Rest, First, Item, Others).

select_(Rest, Item, Item, Rest).
select_([Next|Rest], Kept, Item, [Kept|Others]) :- select_(Rest, Next, Item, Others).

select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Kept|Olds], New, [Kept|News]) :- select(Old, Olds, New, News).

selectchk(Item, List, Others) :- select(Item, List, Found), !, Others = Found.
selectchk(Old, Olds, New, News) :- select(Old, Olds, New, News), !.

nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

delete([], _, []).
delete([Item|Items], Pattern, Kept) :-
    (   Item \= Pattern
    ->  Kept = [Item|Rest]
    ;   Kept = Rest
    ),
    delete(Items, Pattern, Rest).

nth0(Index, List, Item) :- nth(Index, 0, List, Item).
nth1(Index, List, Item) :- nth(Index, 1, List, Item).

nth(Index, Base, List, Item) :-
    (   integer(Index)
    ->  Skipped is Index - Base,
        Skipped >= 0,
        item_after(Skipped, List, Item)
    ;   var(Index)
    ->  List = [First|Rest],
        numbered_item(Rest, First, Base, Index, Item)
    ;   type_error(integer, Index)
    ).

item_after(Skipped, [First|Rest], Item) :-
    (   Skipped =:= 0
    ->  Item = First
    ;   Fewer is Skipped - 1,
        item_after(Fewer, Rest, Item)
    ).

numbered_item(_, Item, Index, Index, Item).
numbered_item([Next|Rest], _, Here, Index, Item) :-
    There is Here + 1,
    numbered_item(Rest, Next, There, Index, Item).

nth0(Index, List, Item, Others) :- nth(Index, 0, List, Item, Others).
nth1(Index, List, Item, Others) :- nth(Index, 1, List, Item, Others).

nth(Index, Base, List, Item, Others) :-
    (   var(Index)
    ->  numbered_choice(List, Base, Index, Item, Others)
    ;   ( Base =:= 0 -> must_be(nonneg, Index) ; must_be(positive_integer, Index) ),
        Skipped is Index - Base,
        choice_after(Skipped, List, Item, Others)
    ).

choice_after(0, List, Item, Others) :- !, List = [Item|Others].
choice_after(Skipped, [Kept|Rest], Item, [Kept|Others]) :-
    Fewer is Skipped - 1,
    choice_after(Fewer, Rest, Item, Others).

numbered_choice([Item|Others], Index, Index, Item, Others).
numbered_choice([Kept|Rest], Here, Index, Item, [Kept|Others]) :-
    There is Here + 1,
    numbered_choice(Rest, There, Index, Item, Others).

last([First|Rest], Last) :- last_(Rest, First, Last).

last_([], Last, Last).
last_([Next|Rest], _, Last) :- last_(Rest, Next, Last).

proper_length(List, Length) :- is_list(List), length(List, Length).

same_length([], []).
same_length([_|These], [_|Those]) :- same_length(These, Those).

% The second argument walks the result, so that the search ends when only the result is known.
reverse(List, Reversed) :- reverse_(List, Reversed, [], Reversed).

reverse_([], [], Reversed, Reversed).
reverse_([Item|Items], [_|Room], Seen, Reversed) :- reverse_(Items, Room, [Item|Seen], Reversed).

permutation(List, Permuted) :-
    must_be(list_or_partial_list, List),
    must_be(list_or_partial_list, Permuted),
    (   is_list(Permuted)
    ->  same_length(Permuted, List)
    ;   same_length(List, Permuted)
    ),
    arrange(List, Permuted).

% As in SWI-Prolog, a choice point remains after the last order.
arrange([], []).
arrange(List, Permuted) :-
    select(First, List, Others),
    Permuted = [First|Rest],
    arrange(Others, Rest).

flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   Term == []
    ->  Leaves = Tail
    ;   nonvar(Term), Term = [First|Rest]
    ->  leaves(First, Leaves, Middle),
        leaves(Rest, Middle, Tail)
    ;   Leaves = [Term|Tail]
    ).

clumped([], []).
clumped([Item|Items], [Item-Count|Runs]) :-
    run_length(Items, Item, 1, Count, Rest),
    clumped(Rest, Runs).

run_length([Next|Items], Item, Seen, Count, Rest) :-
    Next == Item,
    !,
    More is Seen + 1,
    run_length(Items, Item, More, Count, Rest).
run_length(Rest, _, Count, Count, Rest).

max_member(Greatest, List) :- max_member(@=<, Greatest, List).
min_member(Least, List) :- min_member(@=<, Least, List).

max_member(AtMost, Greatest, [First|Rest]) :- foldl(greater(AtMost), Rest, First, Greatest).
min_member(AtMost, Least, [First|Rest]) :- foldl(lesser(AtMost), Rest, First, Least).

greater(AtMost, Item, Old, New) :- ( call(AtMost, Item, Old) -> New = Old ; New = Item ).
lesser(AtMost, Item, Old, New) :- ( call(AtMost, Old, Item) -> New = Old ; New = Item ).

sum_list(Numbers, Sum) :- sum_from(Numbers, 0, Sum).

sum_from([], Sum, Sum).
sum_from([Number|Numbers], Old, Sum) :- New is Old + Number, sum_from(Numbers, New, Sum).

max_list([First|Rest], Max) :- max_from(Rest, First, Max).

max_from([], Max, Max).
max_from([Number|Numbers], Old, Max) :- New is max(Old, Number), max_from(Numbers, New, Max).

min_list([First|Rest], Min) :- min_from(Rest, First, Min).

min_from([], Min, Min).
min_from([Number|Numbers], Old, Min) :- New is min(Old, Number), min_from(Numbers, New, Min).

numlist(Low, High, Numbers) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    count_up(Low, High, Numbers).

count_up(Number, High, [Number|Rest]) :-
    (   Number =:= High
    ->  Rest = []
    ;   Next is Number + 1,
        count_up(Next, High, Rest)
    ).

is_set(List) :- is_list(List), sort(List, Sorted), same_length(List, Sorted).

% sort/4 keeps the first of equal items, and their positions restore the order.
list_to_set(List, Set) :-
    must_be(list, List),
    with_positions(List, 1, Numbered),
    sort(1, @<, Numbered, Firsts),
    sort(2, @<, Firsts, InOrder),
    pairs_keys(InOrder, Set).

with_positions([], _, []).
with_positions([Item|Items], Here, [Item-Here|Pairs]) :-
    There is Here + 1,
    with_positions(Items, There, Pairs).

intersection([], _, []).
intersection([Item|Items], Others, Common) :-
    (   memberchk(Item, Others)
    ->  Common = [Item|Rest]
    ;   Common = Rest
    ),
    intersection(Items, Others, Rest).

subtract(Items, Removed, Kept) :- absent_from(Items, Removed, Kept, []).
union(Items, Others, All) :- absent_from(Items, Others, All, Others).

absent_from([], _, Tail, Tail) :- !.
absent_from([Item|Items], Others, Absent, Tail) :-
    (   memberchk(Item, Others)
    ->  Absent = Rest
    ;   Absent = [Item|Rest]
    ),
    absent_from(Items, Others, Rest, Tail).

subset([], _) :- !.
subset([Item|Items], Others) :- memberchk(Item, Others), subset(Items, Others).
