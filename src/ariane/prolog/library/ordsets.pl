% Sets as lists in the standard order, without repeats.
:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_add_element/3, ord_del_element/3, ord_disjoint/2,
            ord_empty/1, ord_intersect/2, ord_intersect/3, ord_intersection/2, ord_intersection/3,
            ord_intersection/4, ord_memberchk/2, ord_selectchk/3, ord_seteq/2, ord_subset/2,
            ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3, ord_union/4
          ]).

ord_empty([]).
ord_seteq(These, Those) :- These == Those.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Sorted == Term.
list_to_ord_set(List, Set) :- sort(List, Set).

ord_memberchk(Item, [First|Rest]) :-
    compare(Order, Item, First),
    (   Order == (>)
    ->  ord_memberchk(Item, Rest)
    ;   Order == (=)
    ).

ord_union(These, Those, Set) :- merge(These, Those, keep(yes, yes, yes), Set).
ord_intersection(These, Those, Set) :- merge(These, Those, keep(no, yes, no), Set).
ord_subtract(These, Those, Set) :- merge(These, Those, keep(yes, no, no), Set).
ord_symdiff(These, Those, Set) :- merge(These, Those, keep(yes, no, yes), Set).

% keep(OnlyLeft, Both, OnlyRight) says which items go into the result.
merge([], Those, keep(_, _, OnlyRight), Set) :- remainder(OnlyRight, Those, Set).
merge([This|These], Those, Keep, Set) :- merge_with(Those, This, These, Keep, Set).

merge_with([], This, These, keep(OnlyLeft, _, _), Set) :- remainder(OnlyLeft, [This|These], Set).
merge_with([That|Those], This, These, Keep, Set) :-
    Keep = keep(OnlyLeft, Both, OnlyRight),
    compare(Order, This, That),
    (   Order == (<)
    ->  ( OnlyLeft == yes -> Set = [This|Rest] ; Set = Rest ),
        merge(These, [That|Those], Keep, Rest)
    ;   Order == (>)
    ->  ( OnlyRight == yes -> Set = [That|Rest] ; Set = Rest ),
        merge_with(Those, This, These, Keep, Rest)
    ;   ( Both == yes -> Set = [This|Rest] ; Set = Rest ),
        merge(These, Those, Keep, Rest)
    ).

remainder(yes, Set, Set).
remainder(no, _, []).

ord_add_element(Old, Item, New) :- ord_union(Old, [Item], New).
ord_del_element(Old, Item, New) :- ord_subtract(Old, [Item], New).

ord_selectchk(Item, Set, Others) :-
    (   nonvar(Set)
    ->  ord_memberchk(Item, Set), ord_del_element(Set, Item, Others)
    ;   \+ ord_memberchk(Item, Others), ord_add_element(Others, Item, Set)
    ).

ord_subset(Part, Whole) :- ord_subtract(Part, Whole, []).
ord_disjoint(These, Those) :- ord_intersection(These, Those, []).
ord_intersect(These, Those) :- \+ ord_disjoint(These, Those).
ord_intersect(These, Those, Set) :- ord_intersection(These, Those, Set).

ord_union(Sets, Set) :- append(Sets, Items), sort(Items, Set).
ord_union(Old, Added, Set, New) :- ord_union(Old, Added, Set), ord_subtract(Added, Old, New).

ord_intersection([First|Sets], Set) :- foldl(ord_intersection, Sets, First, Set).
ord_intersection(These, Those, Common, OnlyThose) :-
    ord_intersection(These, Those, Common),
    ord_subtract(Those, These, OnlyThose).
