% library(ordsets) under its older names, and the set of all subsets.
:- module(oset,
          [ oset_addel/3, oset_delel/3, oset_diff/3, oset_dint/2, oset_dunion/2, oset_int/3,
            oset_is/1, oset_power/2, oset_union/3
          ]).

oset_is(Term) :- is_ordset(Term).
oset_addel(Old, Item, New) :- ord_add_element(Old, Item, New).
oset_delel(Old, Item, New) :- ord_del_element(Old, Item, New).
oset_union(These, Those, Set) :- ord_union(These, Those, Set).
oset_int(These, Those, Set) :- ord_intersection(These, Those, Set).
oset_diff(These, Those, Set) :- ord_subtract(These, Those, Set).
oset_dunion(Sets, Set) :- ord_union(Sets, Set).
oset_dint(Sets, Set) :- ( Sets == [] -> Set = [] ; ord_intersection(Sets, Set) ).

oset_power([], [[]]).
oset_power([Item|Items], [[]|Subsets]) :-
    oset_power(Items, Without),
    maplist(starting(Item), Without, With),
    Without = [[]|Others],
    append(With, Others, Subsets).

starting(Item, Rest, [Item|Rest]).
